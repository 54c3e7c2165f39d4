/** @jsxRuntime automatic @jsxImportSource preact */
import type { VNode } from 'preact';
import { InputError } from '../../../core/errors.ts';
import { parseIso, utcDay } from '../../../lib/time/time.ts';
import { Field } from '../../http/pages/form.tsx';
import type { PageContext } from '../../http/pages/page-context.ts';

export function PlanEndField({ until }: { until: number | null }): VNode {
  const value = until === null ? '' : utcDay(until);
  return <Field label="Ends at 00:00 UTC on (optional)" name="until" type="date" value={value} isOptional />;
}

export function readPlanEnd(context: PageContext): number | null {
  const text = context.field('until');
  const until = text ? parseIso(text) : null;
  if (until === undefined) throw new InputError('Give the end as a date such as 2027-03-01.');
  return until;
}
