// A thread of the parser process. It keeps running while the main thread is stuck in a parser.
import { workerData } from 'node:worker_threads';
import { OUT_OF_MEMORY_SIGNAL, type ParserSettings } from './protocol.ts';

const CHECK_EVERY_MS = 50;

const { parentPid, memoryMb } = workerData as ParserSettings;

setInterval(() => {
  if (process.ppid !== parentPid) process.kill(process.pid, 'SIGKILL');
  if (process.memoryUsage.rss() > memoryMb * 2 ** 20) process.kill(process.pid, OUT_OF_MEMORY_SIGNAL);
}, CHECK_EVERY_MS);
