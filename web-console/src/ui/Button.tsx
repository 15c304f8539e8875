import { LoaderCircle, type LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';

type Look = 'primary' | 'plain' | 'quiet' | 'danger';

interface ButtonProps extends ComponentProps<'button'> {
  look?: Look;
  icon?: LucideIcon;
  busy?: boolean;
}

export function Button({ look = 'plain', icon: Icon, busy, disabled, children, ...rest }: ButtonProps): ReactNode {
  return (
    <button type="button" className={`button ${look}`} disabled={busy === true || disabled} {...rest}>
      {busy ? <LoaderCircle className="spin" /> : Icon && <Icon />}
      {children}
    </button>
  );
}

interface IconButtonProps extends ComponentProps<'button'> {
  icon: LucideIcon;
  label: string;
}

export function IconButton({ icon: Icon, label, ...rest }: IconButtonProps): ReactNode {
  return (
    <button type="button" className="button quiet icon" aria-label={label} title={label} {...rest}>
      <Icon />
    </button>
  );
}

interface LinkButtonProps extends ComponentProps<'a'> {
  look?: Look;
  icon: LucideIcon;
}

export function LinkButton({ look = 'plain', icon: Icon, children, ...rest }: LinkButtonProps): ReactNode {
  return (
    <a className={`button ${look}`} {...rest}>
      <Icon />
      {children}
    </a>
  );
}
