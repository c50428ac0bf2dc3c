export { attachmentIdOf, toFilePart } from '../file-parts.ts';
export type { AttacheUIMessage } from '../turn-stream.ts';
export { toUIMessages } from './to-ui-messages.ts';
export { AttacheTransport } from './transport.ts';
export { withAttachments, type HostChat, type Prompt, type RenderOptions } from './with-attachments.ts';
