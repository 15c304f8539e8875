import { Layers, SquareTerminal } from 'lucide-react';
import type { ReactNode } from 'react';
import { LinkButton } from '../ui/Button';
import { Page } from '../ui/layout';
import { Empty, Loaded } from '../ui/states';
import { href, useRoute } from '../util/route';
import { Lineage } from './Lineage';
import { ViewDetail } from './ViewDetail';
import { dependents, useViews } from './views';
import './views.css';

export default function ViewsPage(): ReactNode {
  const name = useRoute().parameters.get('name');
  return (
    <Loaded from={useViews()}>
      {(views) => {
        const view = views.find((each) => each.name === name) ?? views[0];
        if (!view) return <NoViews />;
        return (
          <Page title="Views">
            <Lineage views={views} chosen={view.name} />
            <ViewDetail key={view.name} view={view} dependents={dependents(views, view.name)} />
          </Page>
        );
      }}
    </Loaded>
  );
}

function NoViews(): ReactNode {
  return (
    <Empty icon={Layers} title="There are no views yet">
      <p>A materialized view keeps a query's answer ready, and is never stale. Run a query, and choose Materialize.</p>
      <LinkButton look="primary" icon={SquareTerminal} href={href('query')}>
        Write a query
      </LinkButton>
    </Empty>
  );
}
