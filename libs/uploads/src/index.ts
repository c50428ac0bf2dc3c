export { DEEPEST_BODY, InlineFiles, type ResourcesBody } from './inline-files.ts';
export { tooLarge, type Arrival } from './inspection.ts';
export { parseLocalArgument, type LocalLinkFault } from './local-link.ts';
export { ResourceIntake } from './resource-intake.ts';
export { resourceItemSchema } from './resource-item.ts';
export { UploadsModule } from './uploads.module.ts';
export { Uploads } from './uploads.ts';
