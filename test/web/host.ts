import { join } from 'node:path';
import type { Frame, Page } from 'playwright-core';
import type { Json } from '../support/calls.ts';
import { newTab } from '../support/chromium.ts';
import type { TestServer } from '../support/server.ts';

export interface Host {
  readonly page: Page;
  readonly faults: string[];
  /** Loads the view that the tool's listing names, in a sandboxed frame. */
  open(tool: string, context?: object): Promise<Frame>;
  /** Calls a method of the official bridge. */
  tell(method: string, params: Json): Promise<unknown>;
  /** The view's text, once it has drawn this result. */
  show(frame: Frame, result: Json): Promise<string>;
}

export async function newHost(server: TestServer): Promise<Host> {
  const { outputs } = await Bun.build({ entrypoints: [join(import.meta.dir, 'host-page.ts')], format: 'iife' });
  const { page, faults } = await newTab();
  await page.addScriptTag({ content: await outputs[0].text() });
  const { tools } = (await server.rpc('tools/list')).body.result;
  const tell: Host['tell'] = (method, params) =>
    page.evaluate(([name, value]) => window.bridge[name](value), [method, params]);
  return {
    page,
    faults,
    async open(tool, context = {}) {
      const uri = tools.find(({ name }: Json) => name === tool)._meta.ui.resourceUri;
      const [{ text }] = (await server.rpc('resources/read', { uri }, { as: null })).body.result.contents;
      await page.evaluate(([html, hostContext]) => window.openView(html, hostContext), [text, context]);
      return page.mainFrame().childFrames()[0];
    },
    tell,
    show: (frame, result) => drawnAfter(frame, () => tell('sendToolResult', result)),
  };
}

export async function drawnAfter(frame: Frame, send: () => Promise<unknown>): Promise<string> {
  await frame.evaluate(() => document.querySelector('main')?.setAttribute('data-old', ''));
  await send();
  return frame.locator('main:not([data-old])').innerText();
}

/** A result with other values in its answer, and the same status. */
export function rewritten(result: Json, change: (key: string, value: unknown) => unknown): Json {
  const { dataStatus, ...answer } = result.structuredContent;
  return { ...result, structuredContent: { ...JSON.parse(JSON.stringify(answer), change), dataStatus } };
}
