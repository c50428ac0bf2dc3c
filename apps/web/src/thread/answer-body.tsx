import { useDeferredValue } from 'react';
import type { Attachment } from '#client';
import type { Answer } from '../state/answer.ts';
import { ErrorBoundary } from '../ui/error-boundary.tsx';
import { Markdown } from './markdown.tsx';
import { ToolLine } from './tool-line.tsx';

export function AnswerBody({ answer, files }: { answer: Answer; files: Attachment[] }) {
  // Parsing a long answer anew for each word must not hold up typing.
  const text = useDeferredValue(answer.text);
  return (
    <>
      {answer.toolCalls.length > 0 && (
        <ul className="plain-list tool-lines">
          {answer.toolCalls.map((call, index) => (
            <ToolLine key={index} call={call} files={files} />
          ))}
        </ul>
      )}
      {/* Nesting that is too deep to parse must not take the chat with it. */}
      <ErrorBoundary fallback={<pre className="file-text">{text}</pre>}>
        <Markdown text={text} />
      </ErrorBoundary>
    </>
  );
}
