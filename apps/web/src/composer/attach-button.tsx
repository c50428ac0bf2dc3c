import { Paperclip } from 'lucide-react';

/** It accepts any file, because the server tells a type by the content. */
export function AttachButton({ onFiles }: { onFiles: (files: File[]) => void }) {
  return (
    <label className="button quiet attach">
      <Paperclip size={16} aria-hidden />
      Attach files
      <input
        type="file"
        multiple
        onChange={({ target }) => {
          const files = [...(target.files ?? [])];
          // Otherwise picking the same file again would be no change.
          target.value = '';
          if (files.length > 0) onFiles(files);
        }}
      />
    </label>
  );
}
