import type { ExtractionErrorCode } from '../extraction-error.ts';
import type { Warning } from '../warnings.ts';

type Obstacle = ExtractionErrorCode | 'empty';

export interface UnreadMember {
  label: string;
  obstacle: Obstacle;
}

const REASONS: Partial<Record<Obstacle, string>> = {
  password_protected: 'locked with a password',
  unsupported_type: 'of a type that cannot be read',
  unsupported_encoding: 'in an encoding that cannot be read',
  unreadable: 'damaged',
  too_large: 'too large to read',
  timeout: 'too slow to read',
  empty: 'empty',
};

/** A warning goes into every prompt that holds the container, so it cannot name thousands. */
const MOST_NAMED = 20;

/** One warning for each reason that members were not read. */
export function notReadWarnings(members: UnreadMember[]): Warning[] {
  return Array.from(
    Map.groupBy(members, ({ obstacle }) => REASONS[obstacle] ?? 'more than the reader could handle'),
    ([reason, group]) => {
      const names = group.slice(0, MOST_NAMED).map(({ label }) => `"${label}"`);
      const more = group.length > MOST_NAMED ? ` and ${group.length - MOST_NAMED} more` : '';
      const outcome = group.length === 1 ? 'was not read, because it is' : 'were not read, because they are';
      return { code: 'not_read', detail: `${names.join(', ')}${more} ${outcome} ${reason}.` };
    },
  );
}
