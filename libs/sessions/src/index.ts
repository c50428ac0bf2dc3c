export type { Caller, User } from './caller.ts';
export { RateLimit } from './rate-limit.ts';
export { SessionWatch } from './session-watch.ts';
export { SessionsModule, SessionWatchModule } from './sessions.module.ts';
export { Sessions } from './sessions.ts';
export { lockUser, Users } from './users.ts';
