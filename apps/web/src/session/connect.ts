import { AttacheClient } from '#client';

/** Longer than the server holds any read: it answers `still_reading` after 20 s, and a `wait` after 25 s. */
const READ_TIMEOUT_MS = 40_000;

/** A read that is never answered counts as failed, so that it is tried again. */
async function fetchOrGiveUp(input: RequestInfo | URL, init?: RequestInit): Promise<Response> {
  const request = new Request(input, init);
  if (request.method !== 'GET') return fetch(request);
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), READ_TIMEOUT_MS);
  try {
    return await fetch(request, { signal: AbortSignal.any([request.signal, timeout.signal]) });
  } finally {
    clearTimeout(timer);
  }
}

export const clientFor = (token: string): AttacheClient =>
  new AttacheClient({ baseUrl: new URL('.', location.href).href, token, fetch: fetchOrGiveUp });
