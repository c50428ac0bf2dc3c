import { ArrowUp, LoaderCircle, Square } from 'lucide-react';

interface Props {
  busy: boolean;
  canSend: boolean;
  isWaiting: boolean;
  onSend: () => void;
  onStop: () => void;
  onStopWaiting: () => void;
}

export function SendButton({ busy, canSend, isWaiting, onSend, onStop, onStopWaiting }: Props) {
  if (isWaiting) {
    return (
      <div className="waiting">
        <LoaderCircle size={15} className="spinning" aria-hidden />
        <span role="status">Waiting for files</span>
        <button type="button" className="button" onClick={onStopWaiting}>
          Cancel
        </button>
      </div>
    );
  }
  return busy ? (
    <button type="button" className="button" onClick={onStop}>
      <Square size={11} fill="currentColor" aria-hidden />
      Stop
    </button>
  ) : (
    <button type="button" className="button primary" disabled={!canSend} onClick={onSend}>
      Send
      <ArrowUp size={16} aria-hidden />
    </button>
  );
}
