import { SingleFlight } from './single-flight.ts';

it('callers share one run, which is abandoned only when the last of them has left', async () => {
  const flights = new SingleFlight<string>();
  const signals: AbortSignal[] = [];
  const work = (signal: AbortSignal) => {
    signals.push(signal);
    return new Promise<string>(() => undefined);
  };
  const [first, second] = [new AbortController(), new AbortController()];
  const calls = [first, second].map(({ signal }) => flights.run('key', work, signal));

  first.abort(new Error('first left'));
  await expect(calls[0]).rejects.toThrow('first left');
  expect(signals.map(({ aborted }) => aborted)).toEqual([false]);
  second.abort(new Error('second left'));
  await expect(calls[1]).rejects.toThrow('second left');
  expect(signals.map(({ aborted }) => aborted)).toEqual([true]);
  expect(await flights.run('key', async () => 'anew')).toBe('anew');
});
