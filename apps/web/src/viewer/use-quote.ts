import { skipToken, useQuery } from '@tanstack/react-query';
import pLimit from 'p-limit';
import type { Attachment } from '#client';
import { useApp } from '../state/context.ts';

/** A check may wait for a long file to be read, and an answer's citations must not take every connection. */
const twoAtOnce = pLimit(2);

/** Where the quoted words stand in the file, if they do. A citation and its viewer share the answer. */
export function useQuote(
  attachment: Attachment | undefined,
  text: string | undefined,
  page: number | undefined,
) {
  const { client } = useApp().workspace;
  return useQuery({
    queryKey: ['quote', attachment?.id, text, page],
    queryFn:
      attachment && text ? () => twoAtOnce(() => client.findQuote(attachment.id, { text, page })) : skipToken,
    staleTime: Infinity,
  });
}
