import createClient, { type Client } from 'openapi-fetch';
import type { paths } from './api.generated.ts';
import { refusalOf, unreachable } from './error.ts';

export type Api = Client<paths>;

/** A function is asked before every request, so that it can renew the token. */
export type Token = string | (() => string | Promise<string>);

export const resolveToken = async (token: Token): Promise<string> =>
  typeof token === 'string' ? token : token();

/** Every route, by its path. A call that does not succeed throws an `AttacheError`. */
export function createApi(baseUrl: string, token: Token, fetch?: typeof globalThis.fetch): Api {
  const api = createClient<paths>({ baseUrl, ...(fetch && { fetch }) });
  api.use({
    async onRequest({ request }) {
      request.headers.set('Authorization', `Bearer ${await resolveToken(token)}`);
    },
    async onResponse({ response }) {
      if (!response.ok) throw await refusalOf(response);
    },
    onError: ({ request, error }) => (request.signal.aborted ? undefined : unreachable(error)),
  });
  return api;
}

/** Refusals are thrown, so the data is always there. */
export async function dataOf<Data>(call: Promise<{ data?: Data }>): Promise<Data> {
  try {
    return (await call).data as Data;
  } catch (error) {
    // This is how `fetch` reports a body that breaks off.
    throw error instanceof TypeError ? unreachable(error) : error;
  }
}

export async function allPages<Item>(
  getPage: (query: { cursor?: number }) => Promise<{ data?: { items: Item[]; nextCursor: string | null } }>,
): Promise<Item[]> {
  let page = await dataOf(getPage({}));
  const { items } = page;
  while (page.nextCursor !== null) {
    page = await dataOf(getPage({ cursor: Number(page.nextCursor) }));
    items.push(...page.items);
  }
  return items;
}
