import {
  BookOpen,
  ChevronRight,
  Eye,
  GitCompareArrows,
  ListTree,
  LoaderCircle,
  Search,
  Sigma,
  Wrench,
  type LucideIcon,
} from 'lucide-react';
import { useState } from 'react';
import { pageNoun } from '../files/describe.ts';
import type { ToolCall } from '../state/answer.ts';
import { useChatFiles } from '../viewer/chat-files.ts';
import { QueryResult } from './query-result.tsx';

const TOOLS: Partial<Record<string, { icon: LucideIcon; running: string; done: string; failed: string }>> = {
  resource_read: { icon: BookOpen, running: 'Reading', done: 'Read', failed: 'Could not read' },
  resource_search: { icon: Search, running: 'Searching', done: 'Searched', failed: 'Could not search' },
  resource_query: { icon: Sigma, running: 'Querying', done: 'Queried', failed: 'Could not query' },
  resource_view: { icon: Eye, running: 'Looking at', done: 'Looked at', failed: 'Could not look at' },
  resource_outline: { icon: ListTree, running: 'Outlining', done: 'Outlined', failed: 'Could not outline' },
  resource_compare: {
    icon: GitCompareArrows,
    running: 'Comparing',
    done: 'Compared',
    failed: 'Could not compare',
  },
};
const UNKNOWN = { icon: Wrench, running: 'Working on', done: 'Worked on', failed: 'Could not work on' };
const LIST = new Intl.ListFormat('en');

/** The input is whatever the model wrote, so a value may be missing, or a list, or of any type. */
function argumentsOf(input: unknown, name: string): string[] {
  const values = [(input as Record<string, unknown> | null)?.[name]].flat();
  return values.filter((value) => typeof value === 'string' || typeof value === 'number').map(String);
}

export function ToolLine({ call }: { call: ToolCall }) {
  const { files } = useChatFiles();
  const [isOpen, setOpen] = useState(false);
  const { icon: Icon, running, done, failed } = TOOLS[call.name] ?? UNKNOWN;
  const [page, picture, query, sql] = ['page', 'picture', 'query', 'sql'].map(
    (name) => argumentsOf(call.input, name)[0],
  );
  const resourceIds = ['resource_id', 'resource_ids', 'other_id'].flatMap((name) =>
    argumentsOf(call.input, name),
  );
  const attachments = resourceIds.map((resourceId) =>
    files.find((attachment) => attachment.resourceId === resourceId),
  );
  const [first] = attachments;
  const outcome = call.isError ? failed : done;
  const line = (
    <>
      {call.isRunning ? (
        <LoaderCircle size={14} className="spinning" aria-hidden />
      ) : (
        <Icon size={14} aria-hidden />
      )}
      <span className="one-line">
        {call.isRunning ? running : outcome} {picture && `picture ${picture} of `}
        {page && `${first ? pageNoun(first) : 'page'} ${page} of `}
        <bdi>
          {LIST.format(attachments.map((attachment) => attachment?.filename ?? 'a file')) || 'all files'}
        </bdi>
        {query && ` for “${query}”`} {sql && !isOpen && <code>{sql}</code>}
      </span>
    </>
  );

  if (!sql) {
    return (
      <li className="tool-line" title={query}>
        {line}
      </li>
    );
  }
  return (
    <li>
      <button type="button" className="tool-line" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        {line}
        <ChevronRight size={14} className="disclosure" aria-hidden />
      </button>
      {isOpen && <QueryResult chatId={first?.conversationId} sql={sql} resourceIds={resourceIds} />}
    </li>
  );
}
