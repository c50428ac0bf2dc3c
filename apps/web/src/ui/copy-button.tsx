import { Check, Copy } from 'lucide-react';
import { useState } from 'react';
import { IconButton } from './icon-button.tsx';

export function CopyButton({ label, getText }: { label: string; getText: () => string }) {
  const [isCopied, setCopied] = useState(false);
  // Browsers give the clipboard only to HTTPS and local pages.
  if (!isSecureContext) return null;

  const copy = async () => {
    await navigator.clipboard.writeText(getText());
    setCopied(true);
    setTimeout(() => setCopied(false), 1500);
  };
  return (
    <IconButton
      icon={isCopied ? Check : Copy}
      label={isCopied ? 'Copied' : label}
      onClick={() => void copy()}
    />
  );
}
