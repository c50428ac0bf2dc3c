import type { Attachment, Preview } from '#client';
import { describeFile, describeShare } from '../files/describe.ts';
import { FileName } from '../files/file-name.tsx';
import { FileNotes } from '../files/file-notes.tsx';
import { KindIcon } from '../files/kind-icon.tsx';
import { Picture } from '../files/picture.tsx';
import { colourOf } from './meter.tsx';

interface Props {
  attachment: Attachment;
  file: Preview['files'][number];
  /** Its position among the files, which decides its colour in the meter. */
  index: number;
}

export function FilePreview({ attachment, file, index }: Props) {
  return (
    <section className="file-preview">
      <header className="file-summary">
        <KindIcon kind={attachment.kind} />
        <h3 className="chip-text">
          <FileName name={attachment.filename} />
          <small>{describeFile(attachment)}</small>
        </h3>
        <span className="share">
          {file.chars > 0 && <i className={colourOf(index)} />}
          {describeShare(file)}
        </span>
      </header>
      <FileNotes attachment={attachment} report={file} />
      {file.parts.map(({ type, text, page, picture }, place) =>
        type === 'text' ? (
          <TextPart key={place} text={text ?? ''} />
        ) : (
          <Picture
            key={[place, page, picture].join()}
            attachment={attachment}
            variant="model"
            page={page}
            picture={picture}
          />
        ),
      )}
    </section>
  );
}

/** The notes after a file's fenced text name what is left out. At the end of a long box nobody would find them. */
function TextPart({ text }: { text: string }) {
  const mark = /^<(content-\w+)>$/m.exec(text)?.[1];
  const [fenced, notes] = mark ? text.split(new RegExp(`(?<=</${mark}>\\n)`)) : [text];
  return (
    <>
      <pre className="file-text" tabIndex={0}>
        {fenced}
      </pre>
      {notes && (
        <>
          <h4>Then it is told</h4>
          <pre className="file-text" tabIndex={0}>
            {notes}
          </pre>
        </>
      )}
    </>
  );
}
