import { Argument, type Command } from 'commander';
import type { Access } from '../access/access.ts';
import { audit, COMMAND_LINE } from '../access/accounts/audit.ts';
import { loadLimits } from '../access/quota/plans.ts';
import { UsageError } from '../core/errors.ts';
import { type Limits, PLANS, type Plan } from '../core/operation/plans.ts';
import { withAccess } from './open.ts';
import { type DataOptions, dataOption, jsonOption } from './options.ts';
import { printList } from './output.ts';
import { type Count, countOrNull, readCount } from './quantities.ts';

async function printPlans({ state }: Access, plans: readonly Plan[], { json }: DataOptions): Promise<void> {
  const limits = await loadLimits(state);
  const rows = plans.map((plan) => ({ plan, ...limits[plan] }));
  printList(rows, json, '', 'unlimited');
}

export function addPlans(program: Command): void {
  const plans = program.command('plans').description('show and change the limits of each plan');

  plans
    .command('list')
    .description('show the limits; in JSON, null is unlimited')
    .addOption(dataOption())
    .addOption(jsonOption())
    .action((options: DataOptions) => withAccess(options, (access) => printPlans(access, PLANS, options)));

  plans
    .command('set')
    .description('change limits; a running server applies them to the next request')
    .addArgument(new Argument('<plan>').choices(PLANS))
    .option('--daily <n>', 'metered tool calls in a UTC day, or "unlimited"', readCount)
    .option('--per-minute <n>', 'requests in any 60 seconds, or "unlimited"', readCount)
    .option('--windows <n>', 'runs of calls less than 15 minutes apart in a UTC day, or "unlimited"', readCount)
    .addOption(dataOption())
    .addOption(jsonOption())
    .action(async (plan: Plan, options: DataOptions & Partial<Record<keyof Limits, Count>>) => {
      const periods = (['daily', 'perMinute', 'windows'] as const).filter((period) => options[period] !== undefined);
      if (periods.length === 0) throw new UsageError('Give --daily, --per-minute or --windows.');
      await withAccess(options, async (access) => {
        for (const period of periods) {
          const count = options[period] as Count;
          await access.state.planLimits.set({ plan, period, calls: countOrNull(count) });
          await audit(access, COMMAND_LINE, 'limit changed', plan, `${period}: ${count}`);
        }
        await printPlans(access, [plan], options);
      });
    });
}
