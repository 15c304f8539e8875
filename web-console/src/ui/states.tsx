import type { UseQueryResult } from '@tanstack/react-query';
import { CircleAlert, LoaderCircle, TriangleAlert, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { messageOf } from '../util/format';
import { Button } from './Button';

export function Empty({
  icon: Icon,
  title,
  children,
}: {
  icon: LucideIcon;
  title: string;
  children?: ReactNode;
}): ReactNode {
  return (
    <div className="empty">
      <Icon />
      <strong>{title}</strong>
      {children}
    </div>
  );
}

export function Loading({ children = 'Loading…' }: { children?: ReactNode }): ReactNode {
  return (
    <div className="loading" role="status">
      <LoaderCircle className="spin" />
      {children}
    </div>
  );
}

/** Shows nothing if there is no error. */
export function Failure({ error, onRetry }: { error: unknown; onRetry?: () => void }): ReactNode {
  if (!error) return null;
  return (
    <div className="failure" role="alert">
      <CircleAlert />
      <p>{messageOf(error)}</p>
      {onRetry && <Button onClick={onRetry}>Try again</Button>}
    </div>
  );
}

/** Something that may be meant, but would spoil the outcome if it is not. */
export function Warning({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className="failure warning" role="note">
      <TriangleAlert />
      <p>{children}</p>
    </div>
  );
}

/** What a request gave, or else that it is under way or has failed. */
export function Loaded<T>({
  from,
  children,
}: {
  from: UseQueryResult<T>;
  children: (data: T) => ReactNode;
}): ReactNode {
  if (from.isError) return <Failure error={from.error} onRetry={() => void from.refetch()} />;
  return from.isPending ? <Loading /> : children(from.data);
}
