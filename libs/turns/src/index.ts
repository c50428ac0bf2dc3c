export { HostTools } from './host-tools.ts';
export { Prompts } from './prompts.ts';
export { Rendering } from './rendering.ts';
export { TurnStreams } from './stream/turn-streams.ts';
export { TurnsModule } from './turns.module.ts';
export { Turns } from './turns.ts';
