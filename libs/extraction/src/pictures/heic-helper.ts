// A thread of a parser process, which decodes tiles of the HEIC that the main thread is decoding.
import { parentPort, workerData } from 'node:worker_threads';
import { drawFreeTiles, type TileWork } from './heic-tiles.ts';
import { HeifPicture } from './heif-picture.ts';

const work = workerData as TileWork;
drawFreeTiles(new HeifPicture(work.file, work.index), work);
parentPort?.postMessage('done');
