import { provideProgram } from '../../../../bin/setup/programs.js';
import { type LocalServer, LOOPBACK, probeHttp, type ServerOptions } from './service.ts';

const USER = 'attache';

export const findMinio = (): Promise<string> =>
  provideProgram({ title: 'MinIO', command: 'minio', condaPackage: 'minio-server' });

export async function minioServer({ folder, port, password }: ServerOptions): Promise<LocalServer> {
  const address = `${LOOPBACK}:${port}`;
  return {
    name: 'minio',
    command: [await findMinio(), 'server', '--quiet', '--address', address, './data'],
    env: {
      HOME: folder,
      MINIO_ROOT_USER: USER,
      MINIO_ROOT_PASSWORD: password,
      MINIO_BROWSER: 'off',
      MINIO_UPDATE: 'off',
      MINIO_CALLHOME_ENABLE: 'off',
    },
    cwd: folder,
    logFile: `${folder}.log`,
    settings: { S3_ENDPOINT: `http://${address}`, S3_ACCESS_KEY: USER, S3_SECRET_KEY: password },
    // Unlike /ready, this one waits until objects can be written.
    probe: () => probeHttp(`http://${address}/minio/health/cluster`),
  };
}
