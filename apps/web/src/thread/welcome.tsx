import './welcome.css';
import { KindIcon } from '../files/kind-icon.tsx';
import { useApp } from '../state/context.ts';

export function Welcome() {
  const { abilities, limits } = useApp().me;
  return (
    <div className="welcome">
      <div className="fan">
        <KindIcon kind="document" />
        <KindIcon kind="pdf" />
        <KindIcon kind="sheet" />
        <KindIcon kind={abilities.pictures ? 'image' : 'text'} />
      </div>
      <h2>Ask about your files</h2>
      <p>
        Attach, drop or paste PDFs, spreadsheets, documents, mail{abilities.pictures && ', pictures'} or text,
        up to {limits.maxAttachmentMb}&nbsp;MB each. You can see what the model will get before it does.
      </p>
    </div>
  );
}
