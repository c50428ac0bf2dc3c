export { requireUsableContext } from './context/require-usable-context.ts';
export { HostTools } from './host-tools.ts';
export { Rendering } from './rendering.ts';
export { TurnStreams } from './stream/turn-streams.ts';
export { TurnsModule } from './turns.module.ts';
export { Turns } from './turns.ts';
