import { COMMAND_LINE } from '../../src/access/accounts/audit.ts';
import type { AccountPlan } from '../../src/core/operation/plans.ts';
import type { User } from '../../src/store/state/users.ts';
import type { Json } from './calls.ts';
import type { Received, Sending, TestServer } from './server.ts';

export const PASSWORD = 'a long enough pass phrase';

export interface TestAccount {
  readonly user: User;
  readonly email: string;
  /** Its key, named so that the account can be passed as `Sending`. */
  readonly as: string;
}

let accounts = 0;

export async function addAccount({ access }: TestServer, plan: AccountPlan, role?: 'admin'): Promise<TestAccount> {
  const email = `person${++accounts}@example.com`;
  const user = await access.accounts.add({ email, plan, role, password: PASSWORD }, COMMAND_LINE);
  return { user, email, as: await access.keys.create(user, '', COMMAND_LINE) };
}

export const resultOf = ({ body }: Received): Json => body.result?.structuredContent ?? body.error;

export const allowanceOf = async (server: TestServer, sending: Sending): Promise<Json> =>
  resultOf(await server.call('get_mcp_allowance', {}, sending));

export const meteredCall = (server: TestServer, sending: Sending): Promise<Received> =>
  server.call('get_natural_disasters', { limit: 1 }, sending);

/** So that a test which moves the clock by hours stays within one UTC day. */
export function advanceToMorning(server: TestServer): void {
  server.advance(86_400_000 - (server.access.clock() % 86_400_000) + 3_600_000);
}
