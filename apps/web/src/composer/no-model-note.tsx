import { useState } from 'react';
import { Markdown } from '../thread/markdown.tsx';
import { Callout } from '../ui/callout.tsx';
import { Sheet } from '../ui/dialog.tsx';

const GUIDE = `
Stop Attache, and start it again with the \`MODELS\` setting. Your chats and files stay.

### With a provider's key

\`\`\`sh
export ANTHROPIC_API_KEY=your-key
export MODELS='{"claude": {
  "provider": "anthropic",
  "model": "claude-sonnet-4-5",
  "apiKeyEnv": "ANTHROPIC_API_KEY"
}}'
npm start
\`\`\`

The providers \`openai\` and \`google\` work the same way. Add \`"vision": true\` if their model sees pictures.

### On your own machine

\`\`\`sh
export MODELS='{"local": {
  "provider": "openai-compatible",
  "model": "qwen3-vl",
  "baseUrl": "http://127.0.0.1:11434/v1"
}}'
npm start
\`\`\`

This is Ollama's address. vLLM, llama.cpp and OpenRouter differ only in \`baseUrl\`.
`;

export function NoModelNote() {
  const [showsGuide, setShowsGuide] = useState(false);
  return (
    <>
      <Callout tone="info">
        No model is set up yet. You can attach files and see what one would get. For answers, add one to the{' '}
        <code>MODELS</code> setting.{' '}
        <button type="button" className="link" onClick={() => setShowsGuide(true)}>
          Show me how
        </button>
      </Callout>
      {showsGuide && (
        <Sheet label="Add a model" onClose={() => setShowsGuide(false)}>
          <Markdown text={GUIDE} />
        </Sheet>
      )}
    </>
  );
}
