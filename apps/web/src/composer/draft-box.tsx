import type { KeyboardEvent, Ref } from 'react';
import { useMediaQuery } from '../ui/use-media-query.ts';

interface Props {
  ref: Ref<HTMLTextAreaElement>;
  value: string;
  placeholder: string;
  onChange: (text: string) => void;
  onSend: () => void;
}

export function DraftBox({ onChange, onSend, ...textarea }: Props) {
  // A phone's keyboard has no Shift+Enter, and covers half the page.
  const isTouch = useMediaQuery('(pointer: coarse)');

  const sendOnEnter = (event: KeyboardEvent) => {
    if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing || isTouch) return;
    event.preventDefault();
    onSend();
  };

  return (
    <textarea
      {...textarea}
      aria-label="Message"
      dir="auto"
      rows={2}
      autoFocus={!isTouch}
      onChange={({ target }) => onChange(target.value)}
      onKeyDown={sendOnEnter}
    />
  );
}
