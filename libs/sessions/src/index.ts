export { Authenticator, isSameSecret, type Credentials } from './authenticator.ts';
export { LONGEST_USER_ID, type Caller, type User } from './caller.ts';
export { RateLimit } from './rate-limit.ts';
export { SessionWatch } from './session-watch.ts';
export { SessionsModule, SessionWatchModule } from './sessions.module.ts';
export { SessionsRepository } from './sessions.repository.ts';
export { Sessions } from './sessions.ts';
export { UsersRepository } from './users.repository.ts';
export { Users } from './users.ts';
