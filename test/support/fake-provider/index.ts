export { FakeProvider, type Hold, type Reply } from './fake-provider.ts';
export type { ModelRequest } from './wire.ts';
