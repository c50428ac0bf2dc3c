import { keepPreviousData, useMutation, useQuery } from '@tanstack/react-query';
import { History } from 'lucide-react';
import { useState } from 'react';
import type { Attachment } from '#client';
import { FileButton } from '../files/file-button.tsx';
import type { Chat } from '../state/chat.ts';
import { useApp } from '../state/context.ts';
import { Failure, Loading } from '../ui/callout.tsx';
import { Sheet } from '../ui/dialog.tsx';
import { SearchBox } from '../ui/search-box.tsx';
import { useSettled } from '../ui/use-settled.ts';

/** Older files are found by their name. */
const MOST_LISTED = 50;

export function ReuseButton({ chat }: { chat: Chat }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button
        type="button"
        className="button quiet reuse"
        aria-haspopup="dialog"
        onClick={() => setOpen(true)}
      >
        <History size={16} aria-hidden />
        <span>Used before</span>
      </button>
      {isOpen && <EarlierFiles chat={chat} onClose={() => setOpen(false)} />}
    </>
  );
}

function EarlierFiles({ chat, onClose }: { chat: Chat; onClose: () => void }) {
  const { client } = useApp().workspace;
  const [search, setSearch] = useState('');
  const q = useSettled(search.trim());
  const files = useQuery({
    queryKey: ['files', q],
    queryFn: async () =>
      (await client.api.GET('/v1/files', { params: { query: { q, limit: MOST_LISTED } } })).data,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const reuse = useMutation({ mutationFn: (attachment: Attachment) => chat.reuse([attachment]) });
  const pick = (attachment: Attachment) => {
    if (!reuse.isPending) reuse.mutate(attachment, { onSuccess: onClose });
  };

  return (
    <Sheet label="Attach a file used before" onClose={onClose}>
      <SearchBox label="Search files" value={search} onChange={setSearch} />
      <Failure error={reuse.error} />
      <Loading query={files} />
      {files.data?.items.length === 0 && (
        <p className="hint" role="status">
          {q
            ? 'No file has such a name.'
            : 'The files that you attach will be listed here, for use in any chat.'}
        </p>
      )}
      <ul className="plain-list file-list">
        {files.data?.items.map((attachment) => (
          <li key={attachment.id}>
            <FileButton attachment={attachment} showsDate onClick={() => pick(attachment)} />
          </li>
        ))}
      </ul>
      {files.data?.nextCursor && (
        <p className="hint">These are the latest. Search for an older file by its name.</p>
      )}
    </Sheet>
  );
}
