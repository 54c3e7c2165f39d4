import { expect, test } from 'bun:test';
import { PASSWORD } from '../support/accounts.ts';
import { runProgram, startProgram, until } from '../support/commands.ts';
import { tempPath } from '../support/folders.ts';
import { PlainBrowser } from '../support/plain-browser.ts';

test("the account commands work on a running server's folder", async () => {
  const data = tempPath();
  const run = async (line: string, input?: string): Promise<string> =>
    (await runProgram(data, line.split(' '), { input })).stdout;
  const server = await startProgram(data, ['serve']);
  expect(await until(() => server.printed().match(/Admin (\S+)/)?.[1])).toStartWith(`${server.url}/setup?link=`);

  await run('users add Ann@example.com --admin --password-stdin', `${PASSWORD}\r\n`);
  await new PlainBrowser(server.url).signIn('ann@example.com');
  expect(await run('users add bob@example.com --plan pro')).toStartWith(`${server.url}/password?link=`);
  expect(await runProgram(data, 'users set-plan bob@example.com api_starter --until 2001-01-01'.split(' '))).toEqual({
    code: 1,
    stdout: '',
    stderr: expect.stringContaining('which has passed'),
  });
  expect(await run('users set-plan bob@example.com api_starter --until 2999-01-01')).toContain('plan api_starter');
  const key = await run('keys create --user bob@example.com');
  const report = await fetch(`${server.url}/api/feedback/v1/submit-report`, {
    method: 'POST',
    headers: { 'x-api-key': key },
    body: JSON.stringify({ kind: 'bug', summary: 'Red \u001b[31m text' }),
  });
  await run(`reports triage ${(await report.json()).reportId}`);
  expect(JSON.parse(await run('reports list --json'))).toMatchObject([{ status: 'triaged', summary: 'Red [31m text' }]);
  await run('users delete bob@example.com');
  expect(JSON.parse(await run('users list --json'))).toMatchObject([{ email: 'ann@example.com', role: 'admin' }]);
  expect(await run('keys list')).not.toContain(key.slice(0, 11));
  expect(JSON.parse(await run('audit --json --limit 1'))).toMatchObject([
    { action: 'account deleted', subject: 'bob@example.com' },
  ]);
  await server.stop();
});

test.each([
  ['users add nobody', 1, 'not an e-mail address'],
  ['users disable a@example.com', 1, 'users list'],
  ['users add a@example.com --password-stdin', 1, 'from 12 to 256'],
  ['keys create', 2, '--user EMAIL or --operator'],
  ['serve --oidc-client-id x', 2, 'Give --oidc-issuer too'],
  ['serve --allow-callback http://elsewhere.example/', 2, 'https URI'],
  ['serve --stripe-key k --stripe-webhook-secret s --stripe-price pro_monthly=p', 2, '--offline'],
])('%s exits %d and names the fix', async (line, code, message) => {
  expect(await runProgram(tempPath(), line.split(' '))).toEqual({
    code,
    stdout: '',
    stderr: expect.stringContaining(message),
  });
});
