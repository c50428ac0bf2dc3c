import { useMutation, useQuery } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import { useApp } from '../state/context.ts';
import { Callout, Failure, Loading } from '../ui/callout.tsx';
import { saveFile } from '../ui/save-file.ts';
import { counted } from '../ui/wording.ts';
import { CodeBlock } from './code-block.tsx';

const FORMATS = { csv: 'CSV', xlsx: 'Excel' };
type Format = keyof typeof FORMATS;

interface Props {
  /** Missing when the query names no file of the chat. */
  chatId: string | undefined;
  sql: string;
  resourceIds: string[];
}

/** A query of the model's, with its result. A file never changes, so running it again gives what the model got. */
export function QueryResult({ chatId, sql, resourceIds }: Props) {
  return (
    <div className="markdown query-result">
      <CodeBlock>{sql}</CodeBlock>
      {chatId !== undefined && <Rows chatId={chatId} sql={sql} resourceIds={resourceIds} />}
    </div>
  );
}

function Rows({ chatId, ...body }: Props & { chatId: string }) {
  const { client } = useApp().workspace;
  const result = useQuery({
    queryKey: ['query', chatId, body],
    queryFn: () => client.queryFiles(chatId, body),
    staleTime: Infinity,
    gcTime: 0,
  });
  const download = useMutation({
    mutationFn: async (format: Format) =>
      saveFile(await client.exportQuery(chatId, { ...body, format }), `result.${format}`),
  });
  if (!result.data) return <Loading query={result} />;

  const { columns, rows, truncated, notes = [] } = result.data;
  const classOf = (column: number) =>
    rows.some((row) => typeof row[column] === 'number') ? 'number' : undefined;
  const classes = columns.map((_name, column) => classOf(column));
  return (
    <>
      <div className="table" tabIndex={0}>
        <table>
          <thead>
            <tr>
              {columns.map((name, column) => (
                <th key={column} className={classes[column]}>
                  {name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row, index) => (
              <tr key={index}>
                {row.map((cell, column) => (
                  <td key={column} className={classes[column]}>
                    {String(cell ?? '')}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {notes.map((note) => (
        <Callout key={note} tone="warning">
          {note}
        </Callout>
      ))}
      <div className="query-footer">
        <span>
          {truncated
            ? `The first ${counted(rows.length, 'row')}. A download has them all.`
            : counted(rows.length, 'row')}
        </span>
        {(Object.keys(FORMATS) as Format[]).map((format) => (
          <button
            key={format}
            type="button"
            className="button quiet"
            aria-label={`Download ${FORMATS[format]}`}
            aria-disabled={download.isPending}
            onClick={() => download.mutate(format)}
          >
            <Download size={15} aria-hidden />
            {FORMATS[format]}
          </button>
        ))}
      </div>
      <Failure error={download.error} />
    </>
  );
}
