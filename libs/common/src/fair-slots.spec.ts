import * as fc from 'fast-check';
import { FairSlots } from './fair-slots.ts';

const never = new AbortController().signal;
const settle = () => new Promise((resolve) => setImmediate(resolve));

function track(slots: FairSlots) {
  const running = [];
  const waiting = [];
  const ask = (user: string, signal = never) => {
    waiting.push(user);
    return slots.take(user, signal).then((slot) => {
      waiting.splice(waiting.indexOf(user), 1);
      running.push({ user, slot });
    });
  };
  const finish = (index: number) => running.splice(index, 1)[0]?.slot[Symbol.dispose]();
  return { running, waiting, ask, finish };
}

it("one user's backlog leaves a slot for another, and users then take turns", async () => {
  const { running, ask, finish } = track(new FairSlots(3));
  for (const user of ['a', 'a', 'a', 'a', 'b', 'b', 'c']) void ask(user);
  await settle();
  expect(running.map(({ user }) => user)).toEqual(['a', 'a', 'b']);
  finish(0);
  await settle();
  expect(running.map(({ user }) => user)).toEqual(['a', 'b', 'c']);
});

it('a waiter that gives up takes no slot', async () => {
  const { running, ask, finish } = track(new FairSlots(1));
  const leaving = new AbortController();
  await ask('a');
  const left = ask('b', leaving.signal);
  void ask('c');
  leaving.abort(new Error('left'));
  await expect(left).rejects.toThrow('left');
  finish(0);
  await settle();
  expect(running.map(({ user }) => user)).toEqual(['c']);
});

it('never overfills, and never leaves a slot free while a user who holds none waits', async () => {
  const steps = fc.array(fc.oneof(fc.constantFrom('a', 'b', 'c', 'd'), fc.nat(2)), { maxLength: 30 });
  await fc.assert(
    fc.asyncProperty(steps, async (all) => {
      const { running, waiting, ask, finish } = track(new FairSlots(3));
      for (const step of all) {
        if (typeof step === 'string') void ask(step);
        else finish(step);
        await settle();
        expect(running.length).toBeLessThanOrEqual(3);
        const unserved = waiting.filter((user) => !running.some((task) => task.user === user));
        if (running.length < 3) expect(unserved).toEqual([]);
      }
    }),
    { seed: 16, numRuns: 50 },
  );
});
