import { ShoppingBag, Utensils, type LucideIcon } from 'lucide-react';
import daily from '../../../examples/restaurant/daily.json';
import orders from '../../../examples/restaurant/orders.jsonl?raw';
import questions from '../../../examples/restaurant/questions.sql?raw';
import visits from '../../../examples/restaurant/visits.json';
import { awaitTask, submitTask } from '../api/tasks';
import { discardUpload, upload } from '../api/uploads';
import { APPEND, DIMENSIONS, GRANULARITY, newSpec, SOURCE, TIMESTAMP, type Spec } from '../load/spec';
import { openQuery } from '../query/tabs';
import { setAt } from '../util/json';
import { navigate } from '../util/route';
import { shopOrders } from './shopOrders';

export interface Example {
  title: string;
  icon: LucideIcon;
  description: string;
  tables: string[];
  load: () => Promise<void>;
  open: () => void;
}

async function ingest(spec: Spec): Promise<void> {
  await awaitTask(await submitTask(spec));
}

async function loadShop(): Promise<void> {
  const source = await upload(new File([shopOrders()], 'shop_orders.jsonl'));
  const text = ['country', 'channel', 'products', 'device', 'payment', 'coupon'];
  let spec = newSpec(source, { type: 'json' }, 'shop_orders');
  spec = setAt(spec, TIMESTAMP, { column: 'time', format: 'iso' });
  spec = setAt(spec, DIMENSIONS, [...text, { type: 'long', name: 'items' }, { type: 'double', name: 'revenue' }]);
  spec = setAt(spec, [...GRANULARITY, 'segmentGranularity'], 'day');
  await ingest(setAt(spec, APPEND, false)).finally(() => discardUpload(source));
}

export const EXAMPLES: Example[] = [
  {
    title: 'A web shop',
    icon: ShoppingBag,
    description: 'Ninety days of made-up orders, by country, channel and product. It opens in Explore.',
    tables: ['shop_orders'],
    load: loadShop,
    open: () => navigate('explore', { table: 'shop_orders', measure: 'sum', of: 'revenue' }),
  },
  {
    title: 'A restaurant',
    icon: Utensils,
    description: 'A few visits, each with its list of dishes kept three ways. It opens with questions in SQL.',
    tables: ['visits', 'daily'],
    load: async () => {
      // The specs name a file, which the server may not be able to reach from where it was started.
      for (const spec of [visits, daily]) await ingest(setAt(spec, SOURCE, { type: 'inline', data: orders }));
    },
    open: () => openQuery(questions, 'Restaurant'),
  },
];
