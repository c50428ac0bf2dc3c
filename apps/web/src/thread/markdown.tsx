import './markdown.css';
import { memo, useRef, type ReactNode } from 'react';
import ReactMarkdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { CopyButton } from '../ui/copy-button.tsx';

const COMPONENTS: Components = {
  a: ({ href, children }) => <Link href={href}>{children}</Link>,
  // A file can talk a model into putting its content in a picture's address. Loading that would give it away.
  img: ({ alt }) => <span className="no-picture">Picture not loaded{alt && `: ${alt}`}</span>,
  pre: ({ children }) => <CodeBlock>{children}</CodeBlock>,
  table: ({ children }) => (
    <div className="table" tabIndex={0}>
      <table>{children}</table>
    </div>
  ),
  input: ({ checked }) => <input type="checkbox" aria-label="Done" checked={checked} disabled />,
};
const PLUGINS = [remarkGfm];

/** HTML in the text stays text. */
export const Markdown = memo(function Markdown({ text }: { text: string }) {
  return (
    <div className="markdown" dir="auto">
      <ReactMarkdown remarkPlugins={PLUGINS} components={COMPONENTS}>
        {text}
      </ReactMarkdown>
    </div>
  );
});

/** Only links that lead away. One into this page could sign the user in as somebody else. */
function Link({ href = '', children }: { href: string | undefined; children: ReactNode }) {
  const url = URL.canParse(href) ? new URL(href) : undefined;
  if (!url || url.origin === location.origin) return children;
  return (
    <a href={url.href} title={url.href} target="_blank" rel="noreferrer">
      {children}
    </a>
  );
}

function CodeBlock({ children }: { children: ReactNode }) {
  const ref = useRef<HTMLPreElement>(null);
  return (
    <div className="code">
      <pre ref={ref} tabIndex={0}>
        {children}
      </pre>
      <CopyButton label="Copy code" getText={() => ref.current?.textContent ?? ''} />
    </div>
  );
}
