export { budgetOf, promptLimits } from './budget.ts';
export { renderComparison } from './comparison-result.ts';
export { describeFile, describeFiles } from './describe-file.ts';
export { renderFileList, renderStillPending } from './file-list.ts';
export { AGENT_INSTRUCTIONS } from './instructions.ts';
export { dataUrl, formatParts, formatTools, PART_FORMATS, type PartFormat } from './formats.ts';
export { chooseFollowUp } from './follow-up.ts';
export { fitsContext, planPrompt, type PromptPlan } from './plan-prompt.ts';
export { encodedBytes, renderPrompt, type Prompt } from './render-prompt.ts';
export { renderFindings, renderOutline } from './search-results.ts';
export {
  renderCells,
  renderRows,
  renderPictureText,
  renderStretch,
  renderToolError,
  renderView,
} from './tool-results.ts';
export type {
  Choice,
  ChosenPictureText,
  FileChoice,
  FileReport,
  FileWarning,
  HistoryMessage,
  Loaded,
  Part,
  Picture,
  PromptFile,
  PromptSettings,
  ToolDefinition,
} from './types.ts';
