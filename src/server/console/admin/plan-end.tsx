import { InputError } from '../../../core/errors.ts';
import { parseIso, utcDay } from '../../../lib/time/time.ts';
import { field, type Markup } from '../../http/pages/markup.tsx';
import type { PageContext } from '../../http/pages/page-context.ts';

export function planEndField(until: number | null): Markup {
  return field('Ends at 00:00 UTC on (optional)', 'until', {
    type: 'date',
    isOptional: true,
    value: until === null ? '' : utcDay(until),
  });
}

export function readPlanEnd(context: PageContext): number | null {
  const text = context.field('until');
  const until = text ? parseIso(text) : null;
  if (until === undefined) throw new InputError('Give the end as a date such as 2027-03-01.');
  return until;
}
