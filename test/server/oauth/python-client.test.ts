import { expect, test } from 'bun:test';
import { join } from 'node:path';
import { addAccount, PASSWORD } from '../../support/accounts.ts';
import { lacksChromium, newTab } from '../../support/chromium.ts';
import { onCleanUp } from '../../support/clean-up.ts';
import { until } from '../../support/commands.ts';
import { behindTlsProxy } from '../../support/tls-proxy.ts';

const python = process.env.MCP_PYTHON;
if (!python) console.warn('The Python client test is skipped: name a Python that has the `mcp` package in MCP_PYTHON.');

test.skipIf(!python || lacksChromium)(
  'the Python SDK signs in through a TLS proxy, and sees why a call is refused',
  async () => {
    const { server, publicUrl, certificate } = await behindTlsProxy();
    const { email } = await addAccount(server, 'free');
    await server.dataDir.state.planLimits.set({ plan: 'free', period: 'daily', calls: 1 });
    const tools = ['get_natural_disasters', 'get_natural_disasters', 'get_airspace', 'get_mcp_allowance'];
    const client = Bun.spawn(
      [python ?? '', join(import.meta.dir, 'python_client.py'), `${publicUrl}/mcp/signin`, ...tools],
      {
        env: { SSL_CERT_FILE: certificate },
      },
    );
    onCleanUp(() => client.kill());
    let printed = '';
    const finished = (async () => {
      for await (const chunk of client.stdout) printed += Buffer.from(chunk).toString();
    })();

    const { page } = await newTab();
    await page.goto(await until(() => printed.match(/^(\S+)\n/)?.[1] ?? (client.exitCode === null ? '' : 'exited')));
    await page.getByLabel('E-mail address').fill(email);
    await page.getByLabel('Password').fill(PASSWORD);
    await page.getByRole('button', { name: 'Allow' }).click();
    await finished;
    const [, ...answers] = printed.trim().split('\n');
    expect(answers.map((line) => JSON.parse(line))).toMatchObject([
      { dataStatus: { origin: 'demo' } },
      { raised: expect.stringContaining('Wait until 00:00 UTC') },
      { raised: expect.stringContaining('needs a paid plan') },
      { used: 1, remaining: 0 },
    ]);
  },
);
