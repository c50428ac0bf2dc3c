import type { Attachment, Preview } from '#client';
import { describeFile, describeShare, omissions } from '../files/describe.ts';
import { FileName } from '../files/file-name.tsx';
import { KindIcon } from '../files/kind-icon.tsx';
import { Picture } from '../files/picture.tsx';
import { Callout } from '../ui/callout.tsx';
import { colourOf } from './meter.tsx';

interface Props {
  row: Attachment;
  file: Preview['files'][number];
  /** Its place in the meter. */
  index: number;
}

export function FilePreview({ row, file, index }: Props) {
  return (
    <section className="file-preview">
      <header className="file-summary">
        <KindIcon kind={row.kind} />
        <h3 className="chip-text">
          <FileName name={row.filename} />
          <small>{describeFile(row)}</small>
        </h3>
        <span className="share">
          {file.chars > 0 && <i className={colourOf(index)} />}
          {describeShare(file)}
        </span>
      </header>
      {omissions(row, file).map((sentence) => (
        <Callout key={sentence} tone="warning">
          {sentence}
        </Callout>
      ))}
      {file.parts.map(({ type, text, page }, place) =>
        type === 'text' ? (
          <pre key={place} className="file-text" tabIndex={0}>
            {text}
          </pre>
        ) : (
          <Picture
            key={place}
            row={row}
            variant="model"
            page={page}
            alt={row.kind === 'pdf' ? `Page ${page ?? 1} of ${row.filename}` : row.filename}
          />
        ),
      )}
    </section>
  );
}
