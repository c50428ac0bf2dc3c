export { ParsingModule } from './parsing.module.ts';
export { Parsing } from './parsing.ts';
