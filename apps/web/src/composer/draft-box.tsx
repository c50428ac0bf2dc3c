import type { ClipboardEvent, KeyboardEvent, Ref } from 'react';
import { useMediaQuery } from '../ui/use-media-query.ts';

interface Props {
  ref: Ref<HTMLTextAreaElement>;
  value: string;
  placeholder: string;
  onChange: (text: string) => void;
  onSend: () => void;
  onFiles: (files: File[]) => void;
}

export function DraftBox({ onChange, onSend, onFiles, ...textarea }: Props) {
  // A phone's keyboard has no Shift+Enter, and covers half the page.
  const isTouch = useMediaQuery('(pointer: coarse)');

  const sendOnEnter = (event: KeyboardEvent) => {
    if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing || isTouch) return;
    event.preventDefault();
    onSend();
  };
  const attachPasted = (event: ClipboardEvent) => {
    const { files, types } = event.clipboardData;
    // Office programs put a picture of the copied text beside the text, which is what the user meant.
    const isRichText = types.includes('text/html') && types.includes('text/plain');
    if (files.length === 0 || isRichText) return;
    event.preventDefault();
    onFiles([...files]);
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
      onPaste={attachPasted}
    />
  );
}
