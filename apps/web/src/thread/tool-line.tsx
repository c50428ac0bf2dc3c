import { BookOpen, Eye, LoaderCircle, Search, Sigma, Wrench, type LucideIcon } from 'lucide-react';
import type { Attachment, ToolName } from '#client';
import type { ToolCall } from '../state/answer.ts';

const TOOLS: Partial<Record<string, { icon: LucideIcon; running: string; done: string; failed: string }>> = {
  resource_read: { icon: BookOpen, running: 'Reading', done: 'Read', failed: 'Could not read' },
  resource_search: { icon: Search, running: 'Searching', done: 'Searched', failed: 'Could not search' },
  resource_query: { icon: Sigma, running: 'Querying', done: 'Queried', failed: 'Could not query' },
  resource_view: { icon: Eye, running: 'Looking at', done: 'Looked at', failed: 'Could not look at' },
} satisfies Record<ToolName, unknown>;
const UNKNOWN = { icon: Wrench, running: 'Working on', done: 'Worked on', failed: 'Could not work on' };

/** The input is whatever the model wrote. */
function argumentOf(input: unknown, name: string): string {
  const value = (input as Record<string, unknown> | null)?.[name];
  return typeof value === 'string' || typeof value === 'number' ? String(value) : '';
}

export function ToolLine({ call, files }: { call: ToolCall; files: Attachment[] }) {
  const { icon: Icon, running, done, failed } = TOOLS[call.name] ?? UNKNOWN;
  const [resourceId, page, query, sql] = ['resource_id', 'page', 'query', 'sql'].map((name) =>
    argumentOf(call.input, name),
  );
  const file = files.find((row) => row.resourceId === resourceId);
  const outcome = call.isError ? failed : done;
  return (
    <li title={sql || query || undefined}>
      {call.isRunning ? (
        <LoaderCircle size={14} className="spinning" aria-hidden />
      ) : (
        <Icon size={14} aria-hidden />
      )}
      <span className="one-line">
        {call.isRunning ? running : outcome}{' '}
        {page && `${file?.kind === 'sheet' ? 'sheet' : 'page'} ${page} of `}
        <bdi>{file?.filename ?? 'a file'}</bdi>
        {query && ` for “${query}”`} {sql && <code>{sql}</code>}
      </span>
    </li>
  );
}
