import './dialog.css';
import { X } from 'lucide-react';
import { useLayoutEffect, useRef, type ReactNode } from 'react';
import { IconButton } from './icon-button.tsx';

interface Props {
  label: string;
  className: 'card' | 'drawer' | 'sheet';
  onClose: () => void;
  children: ReactNode;
}

/** Open for as long as it is rendered. The browser keeps the focus inside, and gives it back afterwards. */
export function Dialog({ label, className, onClose, children }: Props) {
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    return () => dialog?.close();
  }, []);

  return (
    <dialog
      ref={ref}
      aria-label={label}
      className={className}
      onCancel={onClose}
      onMouseDown={({ target, currentTarget }) => {
        const isOnBackdrop = target === currentTarget;
        if (isOnBackdrop) onClose();
      }}
    >
      {children}
    </dialog>
  );
}

/** A titled dialog along the side, with a body that scrolls. */
export function Sheet({ label, onClose, children }: Omit<Props, 'className'>) {
  return (
    <Dialog label={label} className="sheet" onClose={onClose}>
      <header>
        <h2 className="one-line" dir="auto">
          {label}
        </h2>
        <IconButton icon={X} label="Close" onClick={onClose} />
      </header>
      <div className="sheet-body" tabIndex={0}>
        {children}
      </div>
    </Dialog>
  );
}

/** A question with one action, which Enter takes. */
export function Prompt(
  props: Omit<Props, 'className'> & { action: string; tone: 'primary' | 'danger'; onConfirm: () => void },
) {
  const { label, action, tone, onConfirm, onClose, children } = props;
  return (
    <Dialog label={label} className="card" onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          onConfirm();
          onClose();
        }}
      >
        <h2>{label}</h2>
        {children}
        <div className="button-row">
          <button type="button" className="button" onClick={onClose}>
            Cancel
          </button>
          <button className={`button ${tone}`}>{action}</button>
        </div>
      </form>
    </Dialog>
  );
}
