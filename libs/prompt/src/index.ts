export { describeFile, describeFiles } from './describe-file.ts';
export { formatParts, formatTools, PART_FORMATS, type PartFormat } from './formats.ts';
export { fence, note, quote, toolCall } from './labels.ts';
export { fitsContext, planPrompt, type PromptPlan } from './plan-prompt.ts';
export { previewFile } from './preview-file.ts';
export { encodedBytes, renderPrompt, type Loaded, type Prompt } from './render-prompt.ts';
export { renderStretch, renderView } from './tool-results.ts';
export type {
  FileReport,
  HistoryMessage,
  Part,
  Picture,
  PromptFile,
  PromptSettings,
  ToolDefinition,
} from './types.ts';
