import type { LucideIcon } from 'lucide-react';
import type { ComponentProps } from 'react';

type Props = { icon: LucideIcon; label: string } & Pick<
  ComponentProps<'button'>,
  'onClick' | 'disabled' | 'autoFocus'
>;

export function IconButton({ icon: Icon, label, ...button }: Props) {
  return (
    <button type="button" className="icon-button" aria-label={label} title={label} {...button}>
      <Icon size={17} aria-hidden />
    </button>
  );
}
