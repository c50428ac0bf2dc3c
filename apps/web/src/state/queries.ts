import { queryOptions } from '@tanstack/react-query';
import type { AttacheClient } from '#client';

// The model and the limits can change under an open page.
export const meQuery = (client: AttacheClient) =>
  queryOptions({ queryKey: ['me'], queryFn: () => client.getMe(), refetchInterval: 15_000 });

// Events are those of one chat, so chats that are made or renamed elsewhere are found by asking.
export const chatsQuery = (client: AttacheClient) =>
  queryOptions({ queryKey: ['chats'], queryFn: () => client.listConversations(), refetchInterval: 5000 });
