export { Prompts } from './prompts.ts';
export { Rendering } from './rendering.ts';
export { TurnsModule } from './turns.module.ts';
export { Turns } from './turns.ts';
