// Users work while every kind of process is killed in turn. Exits with 1 if any promise was broken.
import { rm } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { Command } from 'commander';
import { eventually } from '../support/eventually.ts';
import { Api } from './api.ts';
import * as check from './checks.ts';
import { Cluster } from './cluster.ts';
import { Dice } from './dice.ts';
import { inflict, planFaults } from './faults.ts';
import { User, type Run } from './user.ts';

const USERS = 12;
const SETTLING_SECONDS = 60;

const options = new Command('npm run chaos --')
  .option('--seed <text>', "decides the users' choices and the faults' moments", '1')
  .option('--uploads <count>', 'accepted uploads, at least', (text) => Number(text), 2000)
  .option('--kills <count>', 'processes to kill', (text) => Number(text), 30)
  .option('--no-reconciler', 'switch the reconciler off, which must end in violations')
  .parse()
  .opts();

const cluster = new Cluster();
const violations: string[] = [];
const run: Run = {
  api: new Api(cluster.apiUrls, violations),
  ...{ serviceKey: '', violations, secrets: [], deleted: [], tally: {}, uploadsWanted: 0, isOver: false },
};
const users = Array.from(
  { length: USERS },
  (_, index) => new User(run, new Dice(`${options.seed} user ${index}`)),
);

/** Each fault gets its share of the uploads, and strikes while they are in full swing. */
async function inflictFaults() {
  const dice = new Dice(`${options.seed} faults`);
  const faults = planFaults(options.kills);
  const share = Math.ceil(options.uploads / faults.length);
  const uploadsReach = (count: number) => eventually(() => run.tally.uploads >= count, 180);
  for (const fault of faults) {
    const strikesAt = run.uploadsWanted + (share * (30 + dice.below(40))) / 100;
    run.uploadsWanted += share;
    await uploadsReach(strikesAt);
    console.log(`${String(run.tally.uploads).padStart(6)} uploads: ${fault}`);
    await inflict(fault, cluster, dice);
  }
  await uploadsReach(run.uploadsWanted);
  run.isOver = true;
}

async function watchCaps() {
  for (; !run.isOver; await sleep(200)) violations.push(...(await check.passedCaps(cluster).catch(() => [])));
}

/** Gives Attache time to put things right, and records what is still wrong after it. */
async function settle(find: () => Promise<string[]>) {
  const giveUpAt = Date.now() + SETTLING_SECONDS * 1000;
  let found = await find();
  while (found.length > 0 && Date.now() < giveUpAt) found = await sleep(500).then(find);
  violations.push(...found);
}

const ofAllUsers = async (find: (user: User) => Promise<string[]>) =>
  (await Promise.all(users.map(find))).flat();

async function playAndCheck() {
  await cluster.start(options.reconciler ? [] : ['--import', import.meta.resolve('./without-reconciler.ts')]);
  run.serviceKey = cluster.env.SERVICE_KEY;
  await Promise.all([inflictFaults(), watchCaps(), ...users.map((user) => user.live())]);

  await settle(() => check.unfinishedWork(cluster, run));
  await settle(() => ofAllUsers((user) => check.wrongBeliefs(cluster, user)));
  violations.push(...(await check.passedCaps(cluster)));
  run.tally['leftovers to sweep'] = (await check.storageDifferences(cluster)).length;
  await cluster.startWorker({ SWEEP_GRACE_S: '1' });
  await settle(() => check.storageDifferences(cluster));
  violations.push(...(await ofAllUsers((user) => check.lostUploads(user, run))));
  violations.push(...(await check.leaks(cluster, run)), ...check.crashes(cluster));
}

const interrupted = new Promise((_, reject) => {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'])
    process.on(signal, () => reject(new Error(`got ${signal}`)));
  process.on('uncaughtException', reject);
});
await Promise.race([playAndCheck(), interrupted]).catch((error) =>
  violations.push(`the run broke off: ${error.stack}`),
);
run.isOver = true;
for (const user of users) user.listener?.close();
await cluster.stop();

const distinct = [...new Set(violations)];
const tally = Object.entries(run.tally).map(([what, count]) => `${count} ${what}`);
console.log(
  `\nSeed ${options.seed}, ${options.kills} kills, ${Math.round(process.uptime())} s: ${tally.join(', ')}.`,
);
console.log([`${distinct.length} violations.`, ...distinct.slice(0, 20)].join('\n  '));
if (distinct.length === 0) await rm(cluster.folder, { recursive: true });
else console.log(`The logs and the data are in ${cluster.folder}.`);
process.exit(distinct.length === 0 ? 0 : 1);
