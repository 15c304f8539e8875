import { Graph, layout } from '@dagrejs/dagre';
import { Eye, Layers, Table2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { Card } from '../ui/layout';
import { formatBytes, formatPercent } from '../util/format';
import { href } from '../util/route';
import { dependents, sources, type View } from './views';

const BOX = { width: 210, height: 54 };

interface Point {
  x: number;
  y: number;
}

interface Drawing {
  width: number;
  height: number;
  /** Each box's centre. */
  boxes: (Point & { name: string })[];
  arrows: { from: string; to: string; points: Point[] }[];
}

function draw(views: View[]): Drawing {
  const graph = new Graph().setGraph({ rankdir: 'LR', nodesep: 16, ranksep: 72, marginx: 16, marginy: 16 });
  // The graph keeps its nodes in plain objects, where a name such as __proto__ would not do. So they go by number.
  const names = [...new Set(views.flatMap(({ name, reads }) => [...reads, name]))];
  const id = (name: string): string => String(names.indexOf(name));
  const links = views.flatMap(({ name, reads }) => reads.map((from) => ({ from, to: name })));
  for (const name of names) graph.setNode(id(name), { ...BOX });
  for (const { from, to } of links) graph.setEdge(id(from), id(to), {});
  layout(graph);
  const { width, height } = graph.graph() as Drawing;
  const centre = (name: string): Point => graph.node(id(name)) as Point;
  const side = (name: string, sign: number): Point => ({
    x: centre(name).x + (sign * BOX.width) / 2,
    y: centre(name).y,
  });
  const arrows = links.map(({ from, to }) => {
    const { points } = graph.edge(id(from), id(to)) as { points: Point[] };
    // Only a link that passes other boxes needs the bends that the layout found for it.
    return { from, to, points: [side(from, 1), ...points.slice(2, -2).flatMap(pastABox), side(to, -1)] };
  });
  return { width, height, arrows, boxes: names.map((name) => ({ ...centre(name), name })) };
}

/** Bends come in turn beside a box and between two. One beside a box becomes a level stretch as long as it. */
function pastABox({ x, y }: Point, index: number): Point[] {
  return index % 2 === 0 ? [-1, 1].map((sign) => ({ x: x + (sign * BOX.width) / 2, y })) : [];
}

function curve(points: Point[]): string {
  return points
    .map(({ x, y }, index) => {
      const last = points[index - 1];
      return last ? `C${(last.x + x) / 2},${last.y} ${(last.x + x) / 2},${y} ${x},${y}` : `M${x},${y}`;
    })
    .join(' ');
}

/** Tables on the left, and each view to the right of what it reads. */
export function Lineage({ views, chosen }: { views: View[]; chosen: string }): ReactNode {
  const { width, height, boxes, arrows } = draw(views);
  const related = new Set([chosen, ...sources(views, chosen), ...dependents(views, chosen)]);
  return (
    <Card title="Lineage">
      <div className="lineage">
        <div style={{ width, height }}>
          <svg width={width} height={height} aria-hidden>
            {arrows.map(({ from, to, points }, index) => (
              <path
                key={index}
                className={related.has(from) && related.has(to) ? 'related' : undefined}
                d={`${curve(points)} m-7,-4 l6,4 l-6,4`}
              />
            ))}
          </svg>
          {boxes.map(({ name, x, y }) => {
            const view = views.find((each) => each.name === name);
            const Icon = !view ? Table2 : view.isMaterialized ? Layers : Eye;
            return (
              <a
                key={name}
                className={view ? 'box row' : 'box row source'}
                href={href(view ? 'views' : 'tables', { name })}
                title={name}
                aria-current={name === chosen}
                style={{ ...BOX, left: x - BOX.width / 2, top: y - BOX.height / 2 }}
              >
                <Icon />
                <span className="clip">
                  <b>{name}</b>
                  <small className={view?.error ? 'broken' : undefined}>{caption(view)}</small>
                </span>
              </a>
            );
          })}
        </div>
      </div>
    </Card>
  );
}

function caption(view: View | undefined): string {
  if (!view) return 'Table';
  if (view.error) return 'Cannot be read';
  if (!view.isMaterialized) return 'View';
  return view.progress < 1
    ? `Filling · ${formatPercent(view.progress)}`
    : `Materialized · ${formatBytes(view.size ?? 0)}`;
}
