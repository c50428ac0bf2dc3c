export { FakeProvider } from './fake-provider.ts';
