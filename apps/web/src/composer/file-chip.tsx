import { RotateCw, X } from 'lucide-react';
import { useEffect, useRef } from 'react';
import { isUnsettled, type TrayItem } from '#client';
import { describeFile } from '../files/describe.ts';
import { FileName } from '../files/file-name.tsx';
import { KindIcon } from '../files/kind-icon.tsx';
import { Thumbnail } from '../files/picture.tsx';
import { useApp } from '../state/context.ts';
import { IconButton } from '../ui/icon-button.tsx';
import { counted } from '../ui/wording.ts';
import { useChatFiles } from '../viewer/chat-files.ts';

const UNSEEN = 'Your model cannot see this. Reprocess it to have it described, or discard it.';

export function FileChip({
  item,
  onRetry,
  onRemove,
}: {
  item: TrayItem;
  onRetry: () => void;
  onRemove: () => void;
}) {
  const { vision } = useApp().me.abilities;
  const { filename, state, progress, row: attachment, failure } = item;
  const isUnseen = attachment?.pixels === true && !vision;
  const warnings = state === 'ready' ? (attachment?.warnings ?? []).map(({ detail }) => detail) : [];
  const cautions = [...new Set(isUnseen ? [UNSEEN, ...warnings] : warnings)];
  const { files, open } = useChatFiles();
  const members = files.filter(({ parentId }) => parentId === attachment?.id).length;
  const activity = state === 'uploading' ? 'Uploading' : 'Reading';
  const status =
    failure?.sentence ?? (attachment && state === 'ready' ? describeFile(attachment) : `${activity}…`);

  // A full tray scrolls, and would hide a file that has just been added or has just failed.
  const chip = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (state === 'uploading' || state === 'failed') chip.current?.scrollIntoView({ block: 'nearest' });
  }, [state]);

  return (
    <li ref={chip} className="chip" data-state={cautions.length > 0 ? 'caution' : state}>
      {attachment && !failure ? (
        <Thumbnail attachment={attachment} />
      ) : (
        <KindIcon kind={failure ? 'failed' : 'unknown'} />
      )}
      <div className="chip-text" aria-live="polite" aria-atomic>
        {attachment && state === 'ready' ? (
          <button
            type="button"
            className="chip-opener"
            aria-haspopup="dialog"
            onClick={() => open({ attachment })}
          >
            <FileName name={filename} />
          </button>
        ) : (
          <FileName name={filename} />
        )}
        <small>
          {state === 'ready' && <span className="visually-hidden">Ready: </span>}
          {status}
          {members > 0 && ` · holds ${counted(members, 'file')}`}
        </small>
        {cautions.map((sentence) => (
          <small key={sentence} className="caution">
            {sentence}
          </small>
        ))}
      </div>
      <div className="chip-buttons">
        {failure?.retryable && <IconButton icon={RotateCw} label={`Retry ${filename}`} onClick={onRetry} />}
        {isUnseen && <IconButton icon={RotateCw} label={`Reprocess ${filename}`} onClick={onRetry} />}
        <IconButton
          icon={X}
          label={`${state === 'uploading' ? 'Cancel' : 'Discard'} ${filename}`}
          onClick={onRemove}
        />
      </div>
      {isUnsettled(item) && <ProgressBar label={activity} fraction={progress} />}
    </li>
  );
}

function ProgressBar({ label, fraction }: { label: string; fraction: number | undefined }) {
  const percent = fraction === undefined ? undefined : Math.round(fraction * 100);
  return (
    <div className="progress" role="progressbar" aria-label={label} aria-valuenow={percent}>
      <div style={{ width: `${percent ?? 35}%` }} />
    </div>
  );
}
