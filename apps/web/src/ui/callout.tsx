import './callout.css';
import { CircleAlert, Info, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';

const ICONS = { info: Info, warning: TriangleAlert, danger: CircleAlert };

interface Props {
  tone: keyof typeof ICONS;
  role?: 'alert' | 'status';
  action?: ReactNode;
  children: ReactNode;
}

export function Callout({ tone, role, action, children }: Props) {
  const Icon = ICONS[tone];
  return (
    <div className={`callout ${tone}`}>
      <Icon size={16} aria-hidden />
      <div role={role}>{children}</div>
      {action}
    </div>
  );
}
