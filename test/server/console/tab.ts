import type { Page } from 'playwright-core';
import type { AccountPlan } from '../../../src/core/operation/plans.ts';
import { addAccount, PASSWORD, type TestAccount } from '../../support/accounts.ts';
import { newTab } from '../../support/chromium.ts';
import type { TestServer } from '../../support/server.ts';

/** The page's text, once it has these words and waits for nothing more. */
export async function settled(page: Page, words: string): Promise<string> {
  await page.waitForFunction(
    (wanted) => document.body?.textContent.includes(wanted) && !document.querySelector('[aria-busy=true], .skeleton'),
    words,
  );
  return page.locator('body').innerText();
}

/** A tab of a new account, at `path`. Its clock runs, and a test can move it forward. */
export async function signedInTab(
  server: TestServer,
  plan: AccountPlan,
  path: string,
): Promise<{ page: Page; faults: string[]; account: TestAccount }> {
  const account = await addAccount(server, plan);
  const { page, faults } = await newTab();
  await page.clock.install();
  await page.goto(`${server.url}/signin?${new URLSearchParams({ next: path })}`);
  await page.getByLabel('E-mail address').fill(account.email);
  await page.getByLabel('Password').fill(PASSWORD);
  await page.getByRole('button', { name: 'Sign in' }).click();
  await page.locator('main[data-setup]').waitFor();
  return { page, faults, account };
}
