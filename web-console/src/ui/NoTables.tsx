import { Database, Upload } from 'lucide-react';
import type { ReactNode } from 'react';
import { href } from '../util/route';
import { LinkButton } from './Button';
import { Empty } from './states';

export function NoTables(): ReactNode {
  return (
    <Empty icon={Database} title="There are no tables yet">
      <p>
        Load your own data, or <a href={href('')}>start with an example</a>.
      </p>
      <LinkButton look="primary" icon={Upload} href={href('load')}>
        Load data
      </LinkButton>
    </Empty>
  );
}
