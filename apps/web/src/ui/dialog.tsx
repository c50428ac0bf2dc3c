import './dialog.css';
import { useMutation } from '@tanstack/react-query';
import { X } from 'lucide-react';
import { useEffectEvent, useLayoutEffect, useRef, type ReactNode } from 'react';
import { route } from '../state/route.ts';
import { Failure } from './callout.tsx';
import { IconButton } from './icon-button.tsx';

interface Props {
  label: string;
  onClose: () => void;
  children: ReactNode;
}

/** Open for as long as it is rendered. The browser keeps the focus inside, and gives it back afterwards. */
export function Dialog({
  label,
  className,
  onClose,
  children,
}: Props & { className: 'card' | 'drawer' | 'sheet' }) {
  const ref = useRef<HTMLDialogElement>(null);
  const onBack = useEffectEvent(onClose);
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    const release = route.closeOnBack(() => onBack());
    return () => {
      release();
      dialog?.close();
    };
  }, []);

  return (
    <dialog
      ref={ref}
      aria-label={label}
      className={className}
      onCancel={({ target, currentTarget }) => {
        if (target === currentTarget) onClose();
      }}
      onMouseDown={({ target, currentTarget, detail }) => {
        // The second half of the double click that opened the dialog lands on its backdrop.
        const isOnBackdrop = target === currentTarget;
        if (isOnBackdrop && detail < 2) onClose();
      }}
    >
      {children}
    </dialog>
  );
}

/** A titled dialog along the side, with a body that scrolls. */
export function Sheet({ label, title = label, onClose, children }: Props & { title?: ReactNode }) {
  return (
    <Dialog label={label} className="sheet" onClose={onClose}>
      <header>
        <h2>{title}</h2>
        <IconButton icon={X} label="Close" onClick={onClose} />
      </header>
      <div className="sheet-body" tabIndex={0}>
        {children}
      </div>
    </Dialog>
  );
}

interface PromptProps extends Props {
  action: string;
  tone: 'primary' | 'danger';
  onConfirm: () => Promise<void>;
}

/** A question with one action, which Enter takes. If the action fails, it stays open with what was typed. */
export function Prompt({ label, action, tone, onConfirm, onClose, children }: PromptProps) {
  const confirmation = useMutation({ mutationFn: onConfirm });
  return (
    <Dialog label={label} className="card" onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          if (!confirmation.isPending) confirmation.mutate(undefined, { onSuccess: onClose });
        }}
      >
        <h2>{label}</h2>
        {children}
        <Failure error={confirmation.error} />
        <div className="button-row">
          <button type="button" className="button" onClick={onClose}>
            Cancel
          </button>
          <button className={`button ${tone}`} aria-disabled={confirmation.isPending}>
            {action}
          </button>
        </div>
      </form>
    </Dialog>
  );
}
