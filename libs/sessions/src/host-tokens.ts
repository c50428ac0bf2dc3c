import { Injectable } from '@nestjs/common';
import { createRemoteJWKSet, errors, jwtVerify, type JWTPayload, type JWTVerifyOptions } from 'jose';
import type { JWTVerifyGetKey } from 'jose';
import { InjectSettings, Problem } from '#common';
import { requireSetting, type Settings } from '#settings';
import { isUserId } from './caller.ts';

/** With a symmetric algorithm, anybody who has the published key could sign. */
const ALGORITHMS = [
  ...['RS', 'PS', 'ES'].flatMap((family) => [256, 384, 512].map((bits) => `${family}${bits}`)),
  'EdDSA',
  'Ed25519',
];
/** A key that the host has withdrawn works for this long at most. */
const KEYS_KEPT_MS = 5 * 60_000;
/** An unknown key id fetches the keys again, but no more often than this, as anybody can make one up. */
const REFETCH_PAUSE_MS = 1000;
/** The host's clock may be ahead, which would make a new token not valid yet. Its session still ends at `exp`. */
const CLOCK_LEEWAY_S = 30;

/** What a verified token of the host's says. Times are in seconds since 1970. */
export interface HostToken {
  userId: string;
  impersonated: boolean;
  issuedAt: number | undefined;
  expiresAt: number;
}

/** Verifies the tokens that the host signs, against the keys that it publishes. */
@Injectable()
export class HostTokens {
  private readonly trust: { findKey: JWTVerifyGetKey; options: JWTVerifyOptions } | undefined;

  constructor(@InjectSettings() settings: Settings) {
    if (settings.JWT_JWKS_URL === undefined) return;
    this.trust = {
      findKey: publishedKeys(new URL(settings.JWT_JWKS_URL)),
      options: {
        issuer: requireSetting(settings, 'JWT_ISSUER'),
        audience: requireSetting(settings, 'JWT_AUDIENCE'),
        algorithms: ALGORITHMS,
        requiredClaims: ['exp', 'sub'],
        clockTolerance: CLOCK_LEEWAY_S,
      },
    };
  }

  get areAccepted(): boolean {
    return this.trust !== undefined;
  }

  /** Throws `session_gone` for a token that is not good, and `unavailable` if the keys cannot be fetched. */
  async verify(token: string): Promise<HostToken> {
    if (!this.trust) throw new Problem('session_gone');
    const { findKey, options } = this.trust;
    const { sub, act, iat, exp } = await claimsOf(token, findKey, options).catch((error: unknown) => {
      throw error instanceof Problem ? error : refusalFor(error);
    });
    if (!isUserId(sub)) throw badClaim('sub');
    return {
      userId: sub,
      impersonated: act !== undefined && act !== null,
      issuedAt: iat,
      expiresAt: Number(exp),
    };
  }
}

function publishedKeys(url: URL): JWTVerifyGetKey {
  const findKey = createRemoteJWKSet(url, { cacheMaxAge: KEYS_KEPT_MS, cooldownDuration: REFETCH_PAUSE_MS });
  return (header, token) =>
    findKey(header, token).catch((cause: unknown) => {
      if (cause instanceof errors.JWKSNoMatchingKey || cause instanceof errors.JWKSMultipleMatchingKeys)
        throw cause;
      throw new Problem('unavailable', {
        detail: 'The keys at JWT_JWKS_URL cannot be fetched just now. Try again in a moment.',
        cause,
      });
    });
}

async function claimsOf(
  token: string,
  findKey: JWTVerifyGetKey,
  options: JWTVerifyOptions,
): Promise<JWTPayload> {
  try {
    return (await jwtVerify(token, findKey, options)).payload;
  } catch (error) {
    if (!(error instanceof errors.JWKSMultipleMatchingKeys)) throw error;
    // A token without a key id may be from any of the published keys.
    for await (const key of error) {
      const verified = await jwtVerify(token, key, options).catch(() => undefined);
      if (verified) return verified.payload;
    }
    throw error;
  }
}

/** Claims are checked after the signature, so only the host's real tokens are told which one is wrong. */
function refusalFor(error: unknown): Problem {
  return error instanceof errors.JWTClaimValidationFailed
    ? badClaim(error.claim)
    : new Problem('session_gone');
}

function badClaim(claim: string): Problem {
  return new Problem('session_gone', { detail: `The token's "${claim}" claim is missing or not accepted.` });
}
