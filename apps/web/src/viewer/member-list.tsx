import { useState } from 'react';
import type { Attachment } from '#client';
import { FileButton } from '../files/file-button.tsx';
import { SearchBox } from '../ui/search-box.tsx';
import { counted, formatCount } from '../ui/wording.ts';
import { useChatFiles } from './chat-files.ts';

/** An archive can hold thousands. The others are found by their name. */
const MOST_LISTED = 30;

/** The files inside a mail or an archive. */
export function MemberList({ container }: { container: Attachment }) {
  const { files, open } = useChatFiles();
  const [search, setSearch] = useState('');
  const members = files.filter(({ parentId }) => parentId === container.id);
  if (members.length === 0) return null;

  const found = members.filter(({ filename }) =>
    filename.toLowerCase().includes(search.trim().toLowerCase()),
  );
  return (
    <>
      <h3>Holds {counted(members.length, 'file')}</h3>
      {members.length > MOST_LISTED && (
        <SearchBox label="Search these files" value={search} onChange={setSearch} />
      )}
      <ul className="plain-list file-list">
        {found.slice(0, MOST_LISTED).map((member) => (
          <li key={member.id}>
            <FileButton attachment={member} onClick={() => open({ attachment: member })} />
          </li>
        ))}
      </ul>
      {found.length > MOST_LISTED && (
        <p className="hint">Search by name for the other {formatCount(found.length - MOST_LISTED)}.</p>
      )}
    </>
  );
}
