import type {
  BarSeriesOption,
  EChartsOption,
  LineSeriesOption,
  PieSeriesOption,
  TooltipComponentFormatterCallbackParams,
} from 'echarts';
import { formatCompact, formatNumber, formatTime } from '../util/format';
import type { Figure, Series } from './figure';

/** A canvas cannot use CSS variables, so the theme's are read for it. */
function themed(name: string): string {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
}

export function optionFor(figure: Figure): EChartsOption {
  const isPie = figure.shape === 'pie';
  const hasLegend = !isPie && figure.series.length > 1;
  const textStyle = { color: themed('muted'), fontFamily: themed('sans') };
  return {
    useUTC: true,
    animation: false,
    color: themed('series').split(/\s+/),
    textStyle,
    legend: {
      show: hasLegend,
      type: 'scroll',
      top: 4,
      icon: 'circle',
      itemWidth: 8,
      itemGap: 16,
      textStyle,
      pageTextStyle: textStyle,
    },
    tooltip: {
      trigger: isPie ? 'item' : 'axis',
      confine: true,
      backgroundColor: themed('surface'),
      borderColor: themed('line-strong'),
      textStyle: { ...textStyle, color: themed('text'), fontSize: 12 },
      formatter: (points) => tooltip(figure, points),
    },
    ...(isPie
      ? { series: pie(figure) }
      : { ...axes(figure, hasLegend), series: figure.series.map((series) => plot(figure, series)) }),
  };
}

function isOnTimeAxis(figure: Figure): boolean {
  return figure.isTime && figure.shape === 'line';
}

function captions({ isTime, labels }: Figure): string[] {
  if (!isTime) return labels;
  const areDays = labels.every((label) => label.includes('T00:00:00.000'));
  return labels.map((label) => (areDays ? label.slice(0, 10) : formatTime(label)));
}

function axes(figure: Figure, hasLegend: boolean): EChartsOption {
  const line = { lineStyle: { color: themed('line') } };
  const axisLabel = { color: themed('muted'), hideOverlap: true };
  const common = { axisLine: { lineStyle: { color: themed('line-strong') } }, axisTick: { show: false } };
  const day = '{MMM} {d}';
  return {
    grid: {
      top: hasLegend ? 36 : 16,
      right: 24,
      bottom: 12,
      left: 16,
      outerBoundsMode: 'same',
      outerBoundsContain: 'axisLabel',
    },
    xAxis: isOnTimeAxis(figure)
      ? { ...common, type: 'time', axisLabel: { ...axisLabel, formatter: { year: `${day}, {yyyy}`, month: day, day } } }
      : {
          ...common,
          type: 'category',
          data: captions(figure),
          axisLabel: { ...axisLabel, width: 130, overflow: 'truncate' },
        },
    yAxis: { type: 'value', splitLine: line, splitNumber: 4, axisLabel: { ...axisLabel, formatter: formatCompact } },
  };
}

function plot(figure: Figure, { name, values, isReference }: Series): BarSeriesOption | LineSeriesOption {
  if (figure.shape === 'bar') {
    return { type: 'bar', name, data: values, barMaxWidth: 56, large: true, itemStyle: { borderRadius: [3, 3, 0, 0] } };
  }
  const isAlone = figure.series.filter((series) => !series.isReference).length === 1;
  return {
    type: 'line',
    name,
    data: isOnTimeAxis(figure) ? values.map((value, index) => [Date.parse(figure.labels[index] ?? ''), value]) : values,
    showSymbol: values.length <= 12,
    symbol: 'circle',
    ...(isReference
      ? { color: themed('muted'), lineStyle: { width: 1.25, type: 'dashed' } }
      : { lineStyle: { width: 2 }, areaStyle: isAlone ? { opacity: 0.1 } : undefined }),
  };
}

function pie(figure: Figure): PieSeriesOption {
  const values = figure.series[0]?.values ?? [];
  return {
    type: 'pie',
    radius: ['42%', '72%'],
    data: captions(figure).map((name, index) => ({ name, value: values[index] ?? 0 })),
    label: { color: themed('text'), formatter: ({ name, percent }) => `${name}  ${Math.round(percent ?? 0)}%` },
    itemStyle: { borderColor: themed('surface'), borderWidth: 2, borderRadius: 4 },
  };
}

/** Elements, because ECharts would take a string for HTML, and the labels are users' text. */
function tooltip(figure: Figure, hovered: TooltipComponentFormatterCallbackParams): HTMLElement {
  const points = [hovered].flat();
  const box = document.createElement('div');
  box.className = 'chart-tooltip';
  box.appendChild(document.createElement('strong')).textContent = captions(figure)[points[0]?.dataIndex ?? 0] ?? '';
  for (const { color, seriesIndex = 0, dataIndex } of points) {
    const series = figure.series[seriesIndex];
    const value = series?.values[dataIndex] ?? null;
    box.appendChild(document.createElement('i')).style.background = typeof color === 'string' ? color : '';
    box.appendChild(document.createElement('span')).textContent = series?.name ?? '';
    box.appendChild(document.createElement('b')).textContent = value === null ? 'null' : formatNumber(value);
  }
  return box;
}
