import { useEffect, useEffectEvent } from 'react';

/** Takes the files that are pasted anywhere on the page, and the text that is pasted outside a field. */
export function usePaste(onFiles: (files: File[]) => void, onText: (text: string) => void): void {
  const onPaste = useEffectEvent((event: ClipboardEvent) => {
    if (!event.clipboardData) return;
    const { files, types } = event.clipboardData;
    // Office programs put a picture of the copied text beside the text, which is what the user meant.
    const isRichText = types.includes('text/html') && types.includes('text/plain');
    const isElsewhere = document.activeElement?.closest('textarea, input:not([type=file]), dialog');
    if (files.length > 0 && !isRichText) onFiles([...files]);
    else if (isElsewhere) return;
    else onText(event.clipboardData.getData('text/plain'));
    event.preventDefault();
  });
  useEffect(() => {
    const listener = (event: ClipboardEvent) => onPaste(event);
    document.addEventListener('paste', listener);
    return () => document.removeEventListener('paste', listener);
  }, []);
}
