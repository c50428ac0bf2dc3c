export { AgentTools, type AgentChat } from './agent-tools.ts';
export { toChatFile, type ChatFile } from './chat-file.ts';
export { Toolbox, toolError, type ToolResult, type ToolScope } from './toolbox.ts';
export { ToolsModule } from './tools.module.ts';
export { TOOL_NAMES, toolsFor } from './tools.ts';
