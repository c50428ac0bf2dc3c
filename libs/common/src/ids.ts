/** PostgreSQL throws on a malformed uuid, where callers are to be told that nothing was found. */
export function isUuid(value: unknown): value is string {
  return typeof value === 'string' && /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i.test(value);
}
