import './markdown.css';
import { lazy, memo, Suspense, type ReactNode } from 'react';
import ReactMarkdown, { defaultUrlTransform, type Components, type Options } from 'react-markdown';
import remarkBreaks from 'remark-breaks';
import remarkGfm from 'remark-gfm';
import remarkMath from 'remark-math';
import { parseCitation } from './citation-address.ts';
import { Citation } from './citation.tsx';
import { CodeBlock } from './code-block.tsx';
import { toParsableMarkdown } from './markdown-source.ts';
import { remarkHtmlBreaks } from './remark-html-breaks.ts';

/** Few answers have a formula, so its renderer is fetched with the first. */
const Formula = lazy(() => import('./formula.tsx'));

const COMPONENTS: Components = {
  a: ({ href = '', children }) => {
    const cited = parseCitation(href);
    return cited ? <Citation {...cited}>{children}</Citation> : <Link href={href}>{children}</Link>;
  },
  // A file can talk a model into putting its content in a picture's address. Loading that would give it away.
  img: ({ alt }) => <span className="no-picture">Picture not loaded{alt && `: ${alt}`}</span>,
  pre: ({ node, children }) => {
    const [code] = node?.children ?? [];
    const isFormula = code?.type === 'element' && String(code.properties.className).includes('language-math');
    return isFormula ? (
      <div className="formula" tabIndex={0}>
        {children}
      </div>
    ) : (
      <CodeBlock>{children}</CodeBlock>
    );
  },
  code: ({ className = '', children }) =>
    className.includes('language-math') && typeof children === 'string' ? (
      <Suspense fallback={children}>
        <Formula latex={children} isBlock={!className.includes('math-inline')} />
      </Suspense>
    ) : (
      <code>{children}</code>
    ),
  table: ({ children }) => (
    <div className="table" tabIndex={0}>
      <table>{children}</table>
    </div>
  ),
  input: ({ checked }) => <input type="checkbox" aria-label="Done" checked={checked} disabled />,
};
// A single tilde or dollar is ordinary text, as in "5~10 days" or "$5 or $10".
const PLUGINS: Options['remarkPlugins'] = [
  [remarkGfm, { singleTilde: false }],
  [remarkMath, { singleDollarTextMath: false }],
  remarkBreaks,
  remarkHtmlBreaks,
];

const keepSafeAddress = (url: string) => (parseCitation(url) ? url : defaultUrlTransform(url));

/** HTML in the text stays text. */
export const Markdown = memo(function Markdown({ text }: { text: string }) {
  return (
    <div className="markdown" dir="auto">
      <ReactMarkdown remarkPlugins={PLUGINS} components={COMPONENTS} urlTransform={keepSafeAddress}>
        {toParsableMarkdown(text)}
      </ReactMarkdown>
    </div>
  );
});

/** Only links that lead away. One into this page could sign the user in as somebody else. */
function Link({ href, children }: { href: string; children: ReactNode }) {
  const url = URL.canParse(href) ? new URL(href) : undefined;
  if (!url || url.origin === location.origin) return children;
  return (
    <a href={url.href} title={url.href} target="_blank" rel="noreferrer">
      {children}
    </a>
  );
}
