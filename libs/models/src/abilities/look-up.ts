import type { z } from 'zod';

/** Asks a server for JSON of a known shape. Gives undefined for any other answer, and for none. */
export type LookUp = <Answer>(
  url: string,
  shape: z.ZodType<Answer>,
  body?: object,
) => Promise<Answer | undefined>;

export function lookUpWith(headers: Record<string, string>, signal: AbortSignal): LookUp {
  return async (url, shape, body) => {
    try {
      const response = await fetch(url, {
        headers: { 'content-type': 'application/json', ...headers },
        ...(body && { method: 'POST', body: JSON.stringify(body) }),
        signal,
        // A redirect could take the key to another origin.
        redirect: 'error',
      });
      const answer = await response.json();
      return response.ok ? shape.parse(answer) : undefined;
    } catch {
      return undefined;
    }
  };
}
