import { ChevronLeft, ChevronRight } from 'lucide-react';

interface Props {
  /** What one step is called, such as `page`. */
  noun: string;
  label: string;
  /** Left out where there is nothing on that side. */
  onPrevious: (() => void) | undefined;
  onNext: (() => void) | undefined;
}

export function Pager({ noun, label, onPrevious, onNext }: Props) {
  if (!onPrevious && !onNext) return null;
  // A button that was really disabled would lose the focus at either end.
  const button = (name: string, onClick: (() => void) | undefined) =>
    ({
      type: 'button',
      className: 'icon-button',
      'aria-label': name,
      title: name,
      'aria-disabled': !onClick,
      onClick,
    }) as const;
  return (
    <div className="pager">
      <button {...button(`Previous ${noun}`, onPrevious)} data-repeats>
        <ChevronLeft size={18} aria-hidden />
      </button>
      <span role="status">{label}</span>
      <button {...button(`Next ${noun}`, onNext)} data-repeats>
        <ChevronRight size={18} aria-hidden />
      </button>
    </div>
  );
}
