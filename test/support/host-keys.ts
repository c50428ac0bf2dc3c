import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { exportJWK, generateKeyPair, SignJWT, type JWK } from 'jose';

const ISSUER = 'https://host.example';
const AUDIENCE = 'attache';

export const secondsFromNow = (seconds: number) => Math.floor(Date.now() / 1000) + seconds;

/** A key that signs tokens as a host would. A claim that is given as undefined is left out. */
export async function newSigner(alg = 'ES256', kid: string | null = randomUUID()) {
  const { publicKey, privateKey } = await generateKeyPair(alg);
  const header = { alg, ...(kid && { kid }) };
  const usual = () => ({ iss: ISSUER, aud: AUDIENCE, iat: secondsFromNow(0), exp: secondsFromNow(600) });
  return {
    jwk: { ...(await exportJWK(publicKey)), ...header },
    sign: (claims: object, key: CryptoKey | Uint8Array = privateKey, otherHeader = {}) =>
      new SignJWT({ ...usual(), jti: randomUUID(), ...claims })
        .setProtectedHeader({ ...header, ...otherHeader })
        .sign(key),
  };
}

/** A host's published keys, served for the tests of this file. */
export async function useHostKeys() {
  const signer = await newSigner();
  const state = { signer, published: [signer.jwk] as JWK[], fetches: 0, isDown: false };
  const server = createServer((_request, response) => {
    state.fetches++;
    response.writeHead(state.isDown ? 502 : 200).end(JSON.stringify({ keys: state.published }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  afterAll(() => void server.close().closeAllConnections());
  const JWT_JWKS_URL = `http://127.0.0.1:${(server.address() as AddressInfo).port}/keys`;
  return Object.assign(state, { settings: { JWT_JWKS_URL, JWT_ISSUER: ISSUER, JWT_AUDIENCE: AUDIENCE } });
}
