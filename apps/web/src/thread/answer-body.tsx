import { Fragment, useDeferredValue } from 'react';
import { stepsOf, type Answer } from '../state/answer.ts';
import { ErrorBoundary } from '../ui/error-boundary.tsx';
import { Markdown } from './markdown.tsx';
import { ToolLine } from './tool-line.tsx';

export function AnswerBody({ answer }: { answer: Answer }) {
  // Parsing a long answer anew for each word must not hold up typing.
  const steps = stepsOf(useDeferredValue(answer));
  return steps.map(({ calls, text }, step) => (
    <Fragment key={step}>
      {calls.length > 0 && (
        <ul className="plain-list tool-lines">
          {calls.map((call, index) => (
            <ToolLine key={index} call={call} />
          ))}
        </ul>
      )}
      {/* Nesting that is too deep to parse must not take the chat with it. */}
      {text && (
        <ErrorBoundary fallback={<pre className="file-text">{text}</pre>}>
          <Markdown text={text} />
        </ErrorBoundary>
      )}
    </Fragment>
  ));
}
