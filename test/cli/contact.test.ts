import { expect, test } from 'bun:test';
import { runProgram } from '../support/commands.ts';
import { tempPath } from '../support/folders.ts';
import { standIn } from '../support/stand-in.ts';

test('a provider that demands a contact is asked only with one, from the flag or its own variable', async () => {
  const mirror = standIn(() => new Response(null, { status: 503 }));
  const collect = (env: Record<string, string>, ...flags: string[]) =>
    runProgram(tempPath(), ['collect', 'sec-edgar/tickers', '--mirror', mirror.url, ...flags], { env });
  expect((await collect({ WM_CONTACT: '' })).stderr).toContain('--contact');
  expect(mirror.requests).toEqual([]);
  await collect({}, '--contact', 'ops@example.org');
  await collect({ WM_CONTACT: 'https://example.org/about' });
  await collect({ SEC_USER_AGENT: 'Ops ops@example.org' });
  expect(mirror.requests.map(({ headers }) => headers.get('user-agent'))).toEqual([
    expect.stringMatching(/^worldmonitor\/.*; ops@example\.org\)$/),
    expect.stringMatching(/^worldmonitor\/.*; https:\/\/example\.org\/about\)$/),
    'Ops ops@example.org',
  ]);
});

test.each(['ops', 'ops@example.org\r\nX-Evil: 1', 'öps@example.org', 'https://me:secret@example.org/'])(
  'the contact %j is refused',
  async (contact) => {
    const { code, stderr } = await runProgram(tempPath(), ['collect', '--contact', contact]);
    expect([code, stderr]).toEqual([2, expect.stringContaining('e-mail address or http(s) URL')]);
  },
);
