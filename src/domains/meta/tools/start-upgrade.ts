import { defineTool } from '../../../core/operation/operation.ts';
import { OFFER_NAMES } from '../../../core/operation/plans.ts';
import { Checkout } from '../../../core/ports/services.ts';
import { Choice } from '../../../core/schema.ts';

export const startUpgrade = defineTool({
  name: 'start_upgrade',
  toolset: 'meta',
  title: 'Start an upgrade',
  description:
    "Makes a link at which the user buys or asks for a plan. Use it when a refusal names it as checkoutTool and the user agrees, with that refusal's recommendedPlan. Charges nothing, and spends no allowance.",
  access: 'free-account',
  metered: false,
  projectable: false,
  hiddenFromChatGpt: true,
  annotations: { readOnlyHint: false, idempotentHint: false, openWorldHint: true },
  invalidParamsData: { plans: OFFER_NAMES },
  input: { plan: Choice(OFFER_NAMES, { description: 'The plan and its billing period.' }) },
  output: Checkout,
  reads: [],
  run: ({ plan }, { services, caller }) => services.billing.startUpgrade(caller, plan),
});
