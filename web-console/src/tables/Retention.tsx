import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { path, request, send } from '../api/http';
import { SelectField } from '../ui/controls';
import { Dialog } from '../ui/Dialog';
import { printJson } from '../util/json';

interface Rule {
  type: string;
  period?: string;
}

const OTHER = 'Its own rules';
const CHOICES = [
  ['', 'Server default'],
  ['forever', 'Forever'],
  ['P7D', '7 days'],
  ['P30D', '30 days'],
  ['P90D', '90 days'],
  ['P1Y', '1 year'],
  ['P3Y', '3 years'],
] as const;

const rulesOf = (table: string): string => path`/druid/coordinator/v1/rules/${table}`;

export function useRules(table: string): UseQueryResult<Rule[]> {
  return useQuery({ queryKey: ['rules', table], queryFn: () => request<Rule[]>('GET', rulesOf(table)) });
}

function toChoice(rules: Rule[]): string {
  const types = rules.map(({ type }) => type).join();
  if (types === 'loadByPeriod,dropForever') return rules[0]?.period ?? OTHER;
  return types === '' ? '' : types === 'loadForever' ? 'forever' : OTHER;
}

function toRules(choice: string): Rule[] {
  if (choice === '') return [];
  return choice === 'forever'
    ? [{ type: 'loadForever' }]
    : [{ type: 'loadByPeriod', period: choice }, { type: 'dropForever' }];
}

export function describeRules(rules: Rule[]): string {
  const choice = toChoice(rules);
  return CHOICES.find(([value]) => value === choice)?.[1] ?? choice;
}

export function RetentionDialog({
  table,
  rules,
  onClose,
}: {
  table: string;
  rules: Rule[];
  onClose: () => void;
}): ReactNode {
  const [choice, setChoice] = useState(toChoice(rules));
  const isUnchanged = choice === toChoice(rules);
  const drops = !isUnchanged && choice.startsWith('P');
  return (
    <Dialog
      title={`Retention of ${table}`}
      action={drops ? 'Save, and drop older rows' : 'Save'}
      danger={drops}
      disabled={isUnchanged}
      onConfirm={() => send('POST', rulesOf(table), toRules(choice))}
      onClose={onClose}
    >
      <SelectField label="Keep rows for" options={CHOICES} value={choice} onChange={setChoice} />
      {choice === OTHER && <pre>{rules.map((rule) => printJson(rule)).join('\n')}</pre>}
      <p className="muted">A segment is dropped as soon as all of its time is older than this, counted from today.</p>
    </Dialog>
  );
}
