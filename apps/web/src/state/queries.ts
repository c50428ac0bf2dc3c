import { QueryClient, queryOptions } from '@tanstack/react-query';
import { hasCode, isPassing, type AttacheClient } from '#client';

/** The pause before the page repeats a request that failed. */
export const RETRY_MS = 2000;
const RETRIES_OF_SERVER_FAULT = 2;

export function createQueryClient(): QueryClient {
  const retry = (count: number, error: Error) =>
    isPassing(error) || (hasCode(error, 'internal_error') && count < RETRIES_OF_SERVER_FAULT);
  return new QueryClient({
    // The server may be on this machine, so being offline says nothing.
    defaultOptions: {
      queries: { networkMode: 'always', retry, retryDelay: RETRY_MS },
      mutations: { networkMode: 'always' },
    },
  });
}

// The model and the limits can change under an open page.
export const meQuery = (client: AttacheClient) =>
  queryOptions({ queryKey: ['me'], queryFn: () => client.getMe(), refetchInterval: 15_000 });

// Events are those of one chat, so chats that are made or renamed elsewhere are found by asking.
export const chatsQuery = (client: AttacheClient) =>
  queryOptions({
    queryKey: ['chats'],
    queryFn: async () =>
      (await client.listConversations()).sort((a, b) => b.activeAt.localeCompare(a.activeAt)),
    refetchInterval: 5000,
  });
