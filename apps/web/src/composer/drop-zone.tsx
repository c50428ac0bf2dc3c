import './drop-zone.css';
import { Paperclip } from 'lucide-react';
import { useEffect, useEffectEvent, useState } from 'react';

/** Takes files that are dropped anywhere on the page. */
export function DropZone({ onFiles }: { onFiles: (files: File[]) => void }) {
  // A drag enters each element before it leaves the last.
  const [depth, setDepth] = useState(0);
  const onDrag = useEffectEvent((event: DragEvent) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    if (event.type === 'dragenter') setDepth((entered) => entered + 1);
    if (event.type === 'dragleave') setDepth((entered) => Math.max(0, entered - 1));
    if (event.type !== 'drop') return;
    setDepth(0);
    onFiles([...event.dataTransfer.files]);
  });
  useEffect(() => {
    const stop = new AbortController();
    for (const type of ['dragenter', 'dragover', 'dragleave', 'drop'] as const)
      addEventListener(type, (event) => onDrag(event), { signal: stop.signal });
    return () => stop.abort();
  }, []);

  return (
    depth > 0 && (
      <div className="drop-zone">
        <Paperclip size={32} aria-hidden />
        Drop to attach
      </div>
    )
  );
}
