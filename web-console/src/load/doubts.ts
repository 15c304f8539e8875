// What would load without an error, and yet may not be what was meant. Each doubt names its cause and its cure.
import { TIME, type Table } from '../api/catalog';
import { kindOf } from '../api/result';
import { plural } from '../util/format';
import { asText, type JsonObject } from '../util/json';
import { isAllText } from './connect';
import { fitsAsWell, isData, isNamedLikeTime, numberType } from './guess';
import { fieldsOf, valuesOf, type Sample } from './sample';
import {
  DIMENSIONS,
  entriesAt,
  FORMAT,
  METRICS,
  namesAt,
  NO_TIME,
  objectAt,
  textAt,
  TIMESTAMP,
  TRANSFORMS,
  type Spec,
} from './spec';

/** @param table the one that the rows go to, if it exists */
export function doubtsAbout(spec: Spec, input: Sample, table: Table | undefined): string[] {
  const columns = [...entriesAt(spec, DIMENSIONS), ...entriesAt(spec, METRICS)];
  const computed = namesAt(spec, TRANSFORMS);
  return [
    ...(table ? tableDoubts(columns, table) : []),
    timeDoubt(spec, input),
    ...headerDoubts(spec, input),
    ...columns.map((column) => (computed.includes(asText(column.name)) ? undefined : numberDoubt(spec, input, column))),
    surveyDoubt(input),
  ].filter((doubt) => doubt !== undefined);
}

/** The time's format with the day and the month swapped, if that fits the values as well. */
export function otherDateOrder(spec: Spec, input: Sample): string | undefined {
  const format = textAt(spec, [...TIMESTAMP, 'format']);
  const swapped = format.replace(/^([dM])([/-])([dM])\b/, '$3$2$1');
  const values = valuesOf(input, 'input', textAt(spec, [...TIMESTAMP, 'column']));
  return swapped !== format && fitsAsWell(values, swapped, format) ? swapped : undefined;
}

export function timeDoubt(spec: Spec, input: Sample): string | undefined {
  if (otherDateOrder(spec, input)) {
    const first = textAt(spec, [...TIMESTAMP, 'format']).startsWith('d') ? 'day' : 'month';
    return `The dates are read with the ${first} first, but fit the other order too. The Time step can swap them.`;
  }
  const hasNoTime = textAt(spec, [...TIMESTAMP, 'column']) === NO_TIME.column;
  const likely = fieldsOf(input).find(isNamedLikeTime);
  if (!hasNoTime || likely === undefined || namesAt(spec, TRANSFORMS).includes(TIME)) return undefined;
  return `All rows get the same time. If "${likely}" holds theirs, choose it in the Time step and say how it is written.`;
}

function headerDoubts(spec: Spec, input: Sample): (string | undefined)[] {
  const { skipHeaderRows, findColumnsFromHeader } = objectAt(spec, FORMAT);
  const data = findColumnsFromHeader ? fieldsOf(input).find(isData) : undefined;
  return [
    skipHeaderRows ? `${plural(Number(asText(skipHeaderRows)), 'line')} at the top will be skipped.` : undefined,
    data && `The header holds "${data}". If it is a row of data, say so in the Parse step, or it is lost.`,
  ];
}

const LIKE_A_NUMBER = /^\s*[-+(]?\p{Sc}?\d[\d.,\s]*[%)\p{Sc}]?\s*$/u;
const MAX_DOUBLE_DIGITS = 17;

function numberDoubt(spec: Spec, input: Sample, column: JsonObject): string | undefined {
  const name = asText(column.name);
  const type = asText(column.type ?? 'string');
  const texts = valuesOf(input, 'input', asText(column.fieldName ?? name)).map(asText);
  if (type === 'string') {
    // A code, with its leading zeros or its many digits, is meant to be text.
    const cause = texts.find((text) => !/^\d+$/.test(text) && !numberType([text]));
    const areNumbers = isAllText(spec) && texts.filter((text) => LIKE_A_NUMBER.test(text)).length > texts.length / 2;
    if (cause === undefined || !areNumbers) return undefined;
    return `"${name}" is text, because of "${cause}", so it cannot be summed. A transform can mend it, and ./henge load reads decimal commas and N/A.`;
  }
  const fractions = texts.filter((text) => /^-?\d*\.\d*[1-9]0*$/.test(text));
  if (type.startsWith('long')) {
    return fractions[0] && `"${name}" holds whole numbers, so ${fractions[0]} loses its fraction.`;
  }
  if (!/^(double|float)/.test(type)) return undefined;
  const long = fractions.find((text) => text.replace(/\D/g, '').replace(/^0+|0+$/g, '').length > MAX_DOUBLE_DIGITS);
  if (long) return `"${name}" will round ${long}. As text it would keep every digit.`;
  const pointed = texts.filter((text) => text.includes('.'));
  const mayBeThousands = pointed.every((text) => /^-?[1-9]\d{0,2}\.\d{3}$/.test(text));
  if (textAt(spec, [...FORMAT, 'delimiter']) !== ';' || !mayBeThousands) return undefined;
  return (
    pointed[0] &&
    `In "${name}", ${pointed[0]} is read as a fraction. If the point marks thousands, remove it with a transform.`
  );
}

function surveyDoubt({ survey }: Sample): string | undefined {
  if (!survey || survey.complete) return undefined;
  return `The columns were guessed from the first ${plural(survey.numRowsRead, 'row')}. After those, a new field is left out, and a number that does not fit its column is a bad row.`;
}

function tableDoubts(columns: JsonObject[], table: Table): string[] {
  const types = new Map(table.columns.map(({ name, type }) => [name, kindOf(type)]));
  const added = columns.map(({ name }) => asText(name)).filter((name) => !types.has(name));
  const clashes = columns.flatMap((column) => {
    const [name, type] = [asText(column.name), asText(column.type ?? 'string')];
    if (type === 'string' && types.get(name) === 'number') {
      return `"${name}" is text here and numbers in the table, so the table's whole column would become text.`;
    }
    if (/^(long|float|double)/.test(type) && types.get(name) === 'text') {
      return `"${name}" is numbers here and text in the table. Make it text in the Columns step to keep its spelling.`;
    }
    return [];
  });
  const list = added.map((name) => `"${name}"`).join(', ');
  return added.length > 0 ? [...clashes, `The table exists, and does not have ${list}. Is it the right one?`] : clashes;
}
