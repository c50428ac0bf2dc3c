interface Upload {
  /** The request's body. */
  form: FormData;
  sizeBytes: number;
  onProgress: (fraction: number) => void;
  send: typeof fetch;
}

/** Browsers tell an upload's progress only through XMLHttpRequest, and Node has only `fetch`. */
export function fetchWithProgress(request: Request, upload: Upload): Promise<Response> {
  upload.onProgress(0);
  return 'XMLHttpRequest' in globalThis ? sendByXhr(request, upload) : sendCounted(request, upload);
}

function sendByXhr(request: Request, { form, onProgress }: Upload): Promise<Response> {
  return new Promise((resolve, reject) => {
    request.signal.throwIfAborted();
    const xhr = new XMLHttpRequest();
    xhr.open(request.method, request.url);
    request.headers.forEach((value, name) => {
      // The form is encoded anew, with another boundary.
      if (name !== 'content-type') xhr.setRequestHeader(name, value);
    });
    xhr.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
    xhr.onload = () => {
      const headers = new Headers();
      for (const name of ['Content-Type', 'Retry-After'])
        headers.set(name, xhr.getResponseHeader(name) ?? '');
      resolve(new Response(xhr.responseText || null, { status: xhr.status, headers }));
    };
    xhr.onerror = () => reject(new TypeError('The upload broke off'));
    xhr.onabort = () => reject(request.signal.reason as Error);
    request.signal.addEventListener('abort', () => xhr.abort());
    xhr.send(form);
  });
}

function sendCounted(request: Request, { sizeBytes, onProgress, send }: Upload): Promise<Response> {
  let sentBytes = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      controller.enqueue(chunk);
      sentBytes += chunk.length;
      onProgress(Math.min(1, sentBytes / sizeBytes));
    },
  });
  const counted = { body: request.body?.pipeThrough(counter), duplex: 'half' };
  return send(request, counted);
}
