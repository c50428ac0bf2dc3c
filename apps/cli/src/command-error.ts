/** A failure whose message tells a person all they need, so it is printed without a stack. */
export class CommandError extends Error {}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
