import { type Browser, chromium, type Page } from 'playwright-core';
import { onCleanUp, onFileEnd } from './clean-up.ts';

const executablePath = process.env.CHROMIUM ?? Bun.which('chromium') ?? Bun.which('google-chrome');

export const lacksChromium = !executablePath;
if (lacksChromium) console.warn('Browser tests are skipped: put chromium on PATH, or name it in CHROMIUM.');

let browser: Promise<Browser> | undefined;

/** A tab with cookies of its own. `faults` gathers its script errors, and its requests beyond loopback, which are stopped. */
export async function newTab(): Promise<{ page: Page; faults: string[] }> {
  if (!browser) {
    browser = chromium.launch({
      executablePath: executablePath ?? undefined,
      args: [
        '--disable-gpu',
        '--disable-quic',
        '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost',
      ],
    });
    onCleanUp(async () => (await browser)?.close());
  }
  const page = await (await browser).newPage({ ignoreHTTPSErrors: true });
  onFileEnd(() => page.close());
  const faults: string[] = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  page.on('request', (request) => {
    if (!/^(data:|about:|https?:\/\/(127\.0\.0\.1|localhost)[:/])/.test(request.url())) faults.push(request.url());
  });
  return { page, faults };
}
