import { Braces, Brackets, Clock, Hash, ToggleLeft, Type, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { kindOf, type Kind } from '../api/result';

const ICONS: Record<Kind, LucideIcon> = {
  time: Clock,
  number: Hash,
  text: Type,
  boolean: ToggleLeft,
  list: Brackets,
  other: Braces,
};

export function TypeIcon({ type }: { type: string }): ReactNode {
  const Icon = ICONS[kindOf(type)];
  return <Icon className={`type-icon ${kindOf(type)}`} />;
}
