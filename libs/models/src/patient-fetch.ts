/**
 * A `fetch` that waits until its signal aborts, and adds `query` to every address. Node's own gives up after 300
 * seconds of silence, whatever `MODEL_SILENCE_S` says, and the SDK would then send the prompt again.
 */
export async function patientFetch(query: URLSearchParams): Promise<typeof fetch> {
  const undici = await import('undici');
  // Built on the process's own dispatcher, so that its proxy settings hold.
  const dispatcher = undici
    .getGlobalDispatcher()
    .compose(
      (dispatch) => (request, handler) =>
        dispatch({ ...request, headersTimeout: 0, bodyTimeout: 0 }, handler),
    );
  return async (address, init) => {
    const url = new URL(address instanceof Request ? address.url : address);
    for (const [name, value] of query) url.searchParams.set(name, value);
    const { body, status, statusText, headers } = await undici.fetch(url, {
      ...(init as object),
      dispatcher,
    });
    return new Response(body, { status, statusText, headers: [...headers] });
  };
}
