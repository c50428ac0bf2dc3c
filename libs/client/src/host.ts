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

  constructor({ baseUrl, serviceKey, fetch }: HostOptions) {
    this.api = createApi(baseUrl, serviceKey, fetch);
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
