import './callout.css';
import { CircleAlert, Info, LoaderCircle, TriangleAlert } from 'lucide-react';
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

export function Failure({ error }: { error: Error | null }) {
  return (
    error && (
      <Callout tone="danger" role="alert">
        {error.message}
      </Callout>
    )
  );
}

/** Stands in for what a query has not loaded yet, and says why if its last attempt failed. */
export function Loading({ query }: { query: { isPending: boolean; failureReason: Error | null } }) {
  if (!query.isPending) return <Failure error={query.failureReason} />;
  return (
    <p className="loading" role="status">
      <LoaderCircle size={15} className="spinning" aria-hidden />
      {query.failureReason?.message ?? 'Loading…'}
    </p>
  );
}
