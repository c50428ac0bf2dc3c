import { setTimeout as sleep } from 'node:timers/promises';

const HUNG_AFTER_MS = 40_000;
const GIVE_UP_AFTER_MS = 120_000;

export interface Answer {
  status: number;
  body: any;
  /** An earlier try may have gone through unanswered. */
  repeated: boolean;
}

/** Calls the APIs in turn, as a load balancer would, and tries again while one is away. */
export class Api {
  readonly #urls: string[];
  readonly #violations: string[];
  #calls = 0;

  constructor(urls: string[], violations: string[]) {
    this.#urls = urls;
    this.#violations = violations;
  }

  nextUrl() {
    return this.#urls[this.#calls++ % this.#urls.length];
  }

  async call(token: string, route: string, body?: object, headers = {}): Promise<Answer> {
    const [method, path] = route.split(' ');
    const giveUpAt = Date.now() + GIVE_UP_AFTER_MS;
    for (let repeated = false; Date.now() < giveUpAt; repeated = true) {
      try {
        const response = await fetch(this.nextUrl() + path, {
          method,
          headers: { authorization: `Bearer ${token}`, ...headers },
          body: body instanceof FormData ? body : JSON.stringify(body),
          signal: AbortSignal.timeout(HUNG_AFTER_MS),
        });
        const text = await response.text();
        const isJson = response.headers.get('content-type')?.includes('json');
        if (response.status < 500)
          return { status: response.status, body: isJson ? JSON.parse(text) : text, repeated };
        if (response.status !== 503) this.#violations.push(`${route} was answered ${response.status}`);
      } catch (error) {
        if (error.name === 'TimeoutError') this.#violations.push(`${route} hung`);
      }
      await sleep(200);
    }
    throw new Error(`${route} got no answer: Attache did not recover`);
  }
}
