// Short names for the generated types.
import type { components, paths } from './api.generated.ts';

export type Schemas = components['schemas'];

export type Attachment = Schemas['Attachment'];
export type Conversation = Schemas['Conversation'];
export type FileReport = Schemas['FileReport'];
export type Me = Schemas['Me'];
export type Message = Schemas['Message'];
export type Preview = Schemas['Preview'];
export type Problem = Schemas['Problem'];
export type Quote = Schemas['Quote'];

export type ToolName = paths['/v1/conversations/{id}/tools/{name}']['post']['parameters']['path']['name'];

/** What the socket sends. */
export type SocketEvent = Schemas['SocketEvent'];

export type BodyOf<
  Path extends keyof paths,
  Method extends 'post' | 'put' | 'patch' = 'post',
> = paths[Path][Method] extends { requestBody?: { content: { 'application/json': infer Body } } }
  ? Body
  : never;

export type QueryOf<Path extends keyof paths> = paths[Path]['get'] extends {
  parameters: { query?: infer Query };
}
  ? Query
  : never;
