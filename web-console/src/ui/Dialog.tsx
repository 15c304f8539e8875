import { useMutation } from '@tanstack/react-query';
import { useEffect, useId, useRef, useState, type ReactNode } from 'react';
import { refresh } from '../api/cache';
import { Button } from './Button';
import { TextField } from './controls';
import { Failure } from './states';

interface DialogProps {
  title: string;
  /** The label of the button that does it. */
  action: string;
  danger?: boolean;
  disabled?: boolean;
  onConfirm: () => Promise<unknown>;
  onClose: () => void;
  children: ReactNode;
}

/** Asks before changing something on the server, and stays open to show a refusal. */
export function Dialog({ title, action, danger, disabled, onConfirm, onClose, children }: DialogProps): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  const close = (): void => dialog.current?.close();
  const change = useMutation({ mutationFn: onConfirm, onSuccess: close, onSettled: refresh });
  useEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} aria-labelledby={titleId} onClose={onClose}>
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          change.mutate();
        }}
      >
        <h2 id={titleId}>{title}</h2>
        {children}
        <Failure error={change.error} />
        <footer className="row end">
          <Button onClick={close}>Cancel</Button>
          <Button type="submit" look={danger ? 'danger' : 'primary'} disabled={disabled} busy={change.isPending}>
            {action}
          </Button>
        </footer>
      </form>
    </dialog>
  );
}

type DropProps = Pick<DialogProps, 'onConfirm' | 'onClose' | 'children'> & { noun: string; name: string };

export function DropDialog({ noun, name, children, ...rest }: DropProps): ReactNode {
  const [typed, setTyped] = useState('');
  return (
    <Dialog title={`Drop ${name}?`} action={`Drop ${noun}`} danger disabled={typed !== name} {...rest}>
      <p>{children}</p>
      <TextField label={`Type the ${noun}'s name to confirm`} placeholder={name} value={typed} onChange={setTyped} />
    </Dialog>
  );
}
