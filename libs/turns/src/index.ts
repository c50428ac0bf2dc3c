export { toChatFile } from './chat-file.ts';
export { Leases } from './leases.ts';
export { Prompts } from './prompts.ts';
export { Rendering } from './rendering.ts';
export { Toolbox } from './tools/toolbox.ts';
export { TOOL_NAMES } from './tools/tools.ts';
export { TurnsModule } from './turns.module.ts';
export { Turns } from './turns.ts';
