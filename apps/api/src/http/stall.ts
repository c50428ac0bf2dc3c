import type { Request } from 'express';
import type { Settings } from '#settings';

/** Calls back if the client sends nothing for `UPLOAD_STALL_S`. The connection then closes after the answer. */
export function onStall(request: Request, settings: Settings, stalled: () => void): Disposable {
  request.setTimeout(settings.UPLOAD_STALL_S * 1000, () => {
    if (request.res?.headersSent === false) request.res.setHeader('Connection', 'close');
    stalled();
  });
  const { socket } = request;
  return { [Symbol.dispose]: () => socket.setTimeout(0) };
}
