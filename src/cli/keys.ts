import { type Command, Option } from 'commander';
import { requireVerified } from '../access/accounts/accounts.ts';
import { COMMAND_LINE } from '../access/accounts/audit.ts';
import { keyId } from '../access/auth/keys.ts';
import { UsageError } from '../core/errors.ts';
import { toIso } from '../lib/time/time.ts';
import { withAccess } from './open.ts';
import { type DataOptions, dataOption, jsonOption } from './options.ts';
import { printList, printResult } from './output.ts';

export function addKeys(program: Command): void {
  const command = program.command('keys').description('create, list and revoke API keys');

  command
    .command('create')
    .description('print a new key; it cannot be shown again')
    .option('--user <email>', "a key of this account, with the account's limits")
    .addOption(new Option('--operator', "a key with the operator's limits").conflicts('user'))
    .option('--label <text>', 'what the key is for', '')
    .addOption(dataOption())
    .action(async (options: DataOptions & { user?: string; operator?: boolean; label: string }) => {
      const { user, operator, label } = options;
      if (user === undefined && !operator) throw new UsageError('Give --user EMAIL or --operator.');
      await withAccess(options, async ({ keys, accounts }) => {
        const owner = user === undefined ? 'operator' : await accounts.named(user);
        if (owner !== 'operator') requireVerified(owner);
        printResult(await keys.create(owner, label, COMMAND_LINE));
      });
    });

  command
    .command('list')
    .description('list keys by their first characters')
    .addOption(dataOption())
    .addOption(jsonOption())
    .action((options: DataOptions) =>
      withAccess(options, async ({ state }) => {
        const emails = new Map((await state.users.list()).map(({ id, email }) => [id, email]));
        const rows = (await state.keys.list()).map(({ id, userId, label, createdAt, revokedAt }) => ({
          id,
          owner: userId === null ? 'operator' : emails.get(userId),
          createdAt: toIso(createdAt),
          revokedAt: revokedAt === null ? null : toIso(revokedAt),
          label,
        }));
        printList(rows, options.json, 'There are no keys. Make one with `worldmonitor keys create --operator`.');
      }),
    );

  command
    .command('revoke')
    .description('revoke a key, and the clients that signed in with it')
    .argument('<key>', 'the key, or its id in `keys list`')
    .addOption(dataOption())
    .action((key: string, options: DataOptions) =>
      withAccess(options, async ({ keys }) => {
        await keys.revoke(keyId(key), COMMAND_LINE);
        printResult(`Revoked ${keyId(key)}.`);
      }),
    );
}
