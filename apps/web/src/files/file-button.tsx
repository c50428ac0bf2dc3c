import type { Attachment, FileReport } from '#client';
import { formatDate } from '../ui/wording.ts';
import { cautionsOf, describeFile } from './describe.ts';
import { FileName } from './file-name.tsx';
import { Thumbnail } from './picture.tsx';

interface Props {
  attachment: Attachment;
  /** What the model was given of it. */
  report?: FileReport | undefined;
  showsDate?: boolean;
  onClick: () => void;
}

export function FileButton({ attachment, report, showsDate, onClick }: Props) {
  return (
    <button type="button" className="chip" onClick={onClick}>
      <Thumbnail attachment={attachment} />
      <span className="chip-text">
        <FileName name={attachment.filename} />
        <small>
          {describeFile(attachment)}
          {showsDate && ` · ${formatDate(attachment.createdAt)}`}
          {cautionsOf(attachment, report).map((caution) => (
            <em key={caution}> · {caution}</em>
          ))}
        </small>
      </span>
    </button>
  );
}
