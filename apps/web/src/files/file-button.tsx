import type { Attachment, FileReport } from '#client';
import { formatDate } from '../ui/wording.ts';
import { cautionsOf, describeFile } from './describe.ts';
import { FileName } from './file-name.tsx';
import { Thumbnail } from './picture.tsx';

interface Props {
  row: Attachment;
  /** What the model was given of it. */
  report?: FileReport | undefined;
  showsDate?: boolean;
  onClick: () => void;
}

export function FileButton({ row, report, showsDate, onClick }: Props) {
  return (
    <button type="button" className="chip" onClick={onClick}>
      <Thumbnail row={row} />
      <span className="chip-text">
        <FileName name={row.filename} />
        <small>
          {describeFile(row)}
          {showsDate && ` · ${formatDate(row.createdAt)}`}
          {cautionsOf(row, report).map((caution) => (
            <em key={caution}> · {caution}</em>
          ))}
        </small>
      </span>
    </button>
  );
}
