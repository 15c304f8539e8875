import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { refresh } from '../api/cache';
import { path, send } from '../api/http';
import { OWN_QUERY, useRows } from '../api/sql';
import { Button } from '../ui/Button';
import { Card, List } from '../ui/layout';
import { Failure, Loaded } from '../ui/states';
import { formatDuration, formatNumber } from '../util/format';

interface RunningQuery {
  id: string;
  query: string;
  millis: number;
  rows_scanned: number;
}

const RUNNING = `
  SELECT id, query, rows_scanned,
    TIMESTAMP_TO_MILLIS(CURRENT_TIMESTAMP) - TIMESTAMP_TO_MILLIS(TIME_PARSE(started_time)) AS millis
  FROM sys.queries WHERE id NOT LIKE '${OWN_QUERY}%' ORDER BY started_time`;

function cancelQuery({ id, query }: RunningQuery): Promise<Response> {
  return send('DELETE', query.trimStart().startsWith('{') ? path`/druid/v2/${id}` : path`/druid/v2/sql/${id}`);
}

export function RunningQueries(): ReactNode {
  const cancel = useMutation({ mutationFn: cancelQuery, onSettled: refresh });
  return (
    <Card title="Running queries">
      <Failure error={cancel.error} />
      <Loaded from={useRows<RunningQuery>(RUNNING, 1000)}>
        {(queries) =>
          queries.length === 0 ? (
            <p className="body muted">No query is running.</p>
          ) : (
            <List
              rows={queries}
              rowKey={(_, index) => index}
              columns={[
                { title: 'Query', look: 'wide', cell: ({ query }) => <code title={query}>{query}</code> },
                { title: 'Rows scanned', look: 'number', cell: (query) => formatNumber(query.rows_scanned) },
                { title: 'Running for', look: 'number', cell: ({ millis }) => formatDuration(Math.max(0, millis)) },
                { title: 'Action', cell: (query) => <Button onClick={() => cancel.mutate(query)}>Cancel</Button> },
              ]}
            />
          )
        }
      </Loaded>
    </Card>
  );
}
