import { BarChart, LineChart, PieChart } from 'echarts/charts';
import { GridComponent, LegendScrollComponent, TooltipComponent } from 'echarts/components';
import { init, use as register, type ECharts } from 'echarts/core';
import { CanvasRenderer } from 'echarts/renderers';
import { useEffect, useRef, type ReactNode } from 'react';
import { theme } from '../shell/theme';
import { useStore } from '../util/store';
import type { Figure } from './figure';
import { optionFor } from './option';

register([LineChart, BarChart, PieChart, GridComponent, LegendScrollComponent, TooltipComponent, CanvasRenderer]);

export default function Canvas({ figure }: { figure: Figure }): ReactNode {
  const parent = useRef<HTMLDivElement>(null);
  const chart = useRef<ECharts>(null);
  const shownTheme = useStore(theme);

  useEffect(() => {
    const created = init(parent.current);
    const observer = new ResizeObserver(() => created.resize());
    observer.observe(created.getDom());
    chart.current = created;
    return () => {
      observer.disconnect();
      created.dispose();
    };
  }, []);
  useEffect(() => chart.current?.setOption(optionFor(figure), { notMerge: true }), [figure, shownTheme]);

  return <div className="canvas" ref={parent} />;
}
