import { AttacheClient } from './client.ts';
import { createApi, dataOf, type Api } from './http.ts';
import type { BodyOf } from './types.ts';

export interface HostOptions {
  baseUrl: string;
  serviceKey: string;
  fetch?: typeof fetch;
}

/** The calls of a host's backend. The service key must never reach a browser. */
export class AttacheHost {
  private readonly api: Api;

  constructor(private readonly options: HostOptions) {
    this.api = createApi(options.baseUrl, options.serviceKey, options.fetch);
  }

  /** Makes a user's HTTP calls with the service key, so there is no session to mint or renew. */
  asUser(userId: string): AttacheClient {
    const { baseUrl, serviceKey, fetch = globalThis.fetch } = this.options;
    if (userId !== userId.trim())
      throw new RangeError('A header drops the white space around an id, and would name another user.');
    // A header holds bytes, so the id goes as its UTF-8.
    const header = String.fromCharCode(...new TextEncoder().encode(userId));
    return new AttacheClient({
      baseUrl,
      token: serviceKey,
      fetch(input, init) {
        const request = new Request(input, init);
        request.headers.set('Attache-User', header);
        return fetch(request);
      },
    });
  }

  createSession(body: BodyOf<'/v1/sessions'>) {
    return dataOf(this.api.POST('/v1/sessions', { body }));
  }

  async revokeSession(id: string): Promise<void> {
    await this.api.DELETE('/v1/sessions/{id}', { params: { path: { id } } });
  }

  setOverrides(userId: string, body: BodyOf<'/v1/users/{userId}', 'put'>) {
    return dataOf(this.api.PUT('/v1/users/{userId}', { params: { path: { userId } }, body }));
  }

  async eraseUser(userId: string): Promise<void> {
    await this.api.DELETE('/v1/users/{userId}', { params: { path: { userId } } });
  }
}
