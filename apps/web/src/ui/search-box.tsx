import { Search } from 'lucide-react';
import type { KeyboardEventHandler } from 'react';

interface Props {
  label: string;
  value: string;
  onChange: (value: string) => void;
  onKeyDown?: KeyboardEventHandler;
}

export function SearchBox({ label, onChange, ...input }: Props) {
  return (
    <div className="search-box">
      <Search size={15} aria-hidden />
      <input
        {...input}
        type="search"
        className="field"
        dir="auto"
        maxLength={200}
        aria-label={label}
        placeholder={label}
        onChange={({ target }) => onChange(target.value)}
      />
    </div>
  );
}
