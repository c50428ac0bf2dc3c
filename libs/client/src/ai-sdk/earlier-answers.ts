import { getToolName, isToolUIPart, type UIMessage } from 'ai';

type Part = UIMessage['parts'][number];

/**
 * An answer of an earlier turn, as it is sent again. Its calls of Attache's tools go, because their results would fill
 * the context. Providers tie reasoning to what surrounds it, so whatever would then be refused goes too.
 */
export function partsToReplay(parts: Part[], isAttacheTool: (name: string) => boolean): Part[] {
  const kept = parts.filter((part) => !(isToolUIPart(part) && isAttacheTool(getToolName(part))));
  // Claude refuses thinking whose history has changed, as it does when a picture gives way to its descriptor.
  if (kept.length === parts.length) return kept.filter((part) => !isClaudeThinking(part));
  return kept.filter(({ type }) => type !== 'reasoning').map(withoutItemId);
}

function isClaudeThinking(part: Part): boolean {
  if (part.type !== 'reasoning') return false;
  const { anthropic, bedrock, amazonBedrock } = part.providerMetadata ?? {};
  return Boolean(anthropic ?? bedrock ?? amazonBedrock);
}

/** OpenAI refuses an item that is named by its id without the reasoning that came before it. */
function withoutItemId(part: Part): Part {
  if (part.type === 'text') return { ...part, providerMetadata: undefined };
  if (!isToolUIPart(part) || part.providerExecuted) return part;
  const { openai, azure } = part.callProviderMetadata ?? {};
  return (openai ?? azure) ? { ...part, callProviderMetadata: undefined } : part;
}
