import { decodeHTML } from 'entities';
import { PASSWORD } from './accounts.ts';

export interface Shown {
  readonly status: number;
  readonly headers: Headers;
  readonly html: string;
  readonly url: string;
  /** Where it redirects to, if it does. */
  readonly location: URL | undefined;
}

/** A browser without script: it keeps cookies and sends forms, and leaves redirects to the test, but for that to a form's message. */
export class PlainBrowser {
  readonly cookies = new Map<string, string>();

  constructor(private readonly base: string) {}

  async open(target: string | URL, init: RequestInit & { headers?: Record<string, string> } = {}): Promise<Shown> {
    const url = new URL(target, this.base).href;
    const cookie = [...this.cookies].map((pair) => pair.join('=')).join('; ');
    const response = await fetch(url, { ...init, redirect: 'manual', headers: { cookie, ...init.headers } });
    const { status, headers } = response;
    for (const line of headers.getSetCookie()) {
      const [, name = '', value = ''] = line.match(/^([^=]+)=([^;]*)/) ?? [];
      this.cookies.set(name, value);
    }
    const location = headers.has('location') ? new URL(headers.get('location') ?? '', url) : undefined;
    return { status, headers, html: await response.text(), url, location };
  }

  async submit(page: Shown, button: string, fields?: Record<string, string>, headers = {}): Promise<Shown> {
    const reply = await this.post(page, button, fields, headers);
    return reply.location?.searchParams.has('done') ? this.open(reply.location) : reply;
  }

  /** Sends the first form that has this button, with its hidden fields and `fields`. */
  post(page: Shown, button: string, fields: Record<string, string> = {}, headers = {}): Promise<Shown> {
    const form = page.html.match(/<form.*?<\/form>/gs)?.find((text) => text.includes(`>${button}</button>`));
    if (!form) throw new Error(`There is no button "${button}" in ${page.html.split('</style>')[1]}`);
    const sent = [
      ...form.matchAll(/<input type="hidden" name="(.*?)" value="(.*?)"/gs),
      ...form.matchAll(new RegExp(`name="(\\w+)" value="([\\w-]+)"[^>]*>${button}</button>`, 'g')),
    ].map(([, name = '', value = '']) => [name, decodeHTML(value)]);
    return this.open(new URL(decodeHTML(form.match(/action="(.*?)"/)?.[1] ?? ''), page.url), {
      method: 'POST',
      headers: { origin: new URL(page.url).origin, ...headers },
      body: new URLSearchParams({ ...Object.fromEntries(sent), ...fields }),
    });
  }

  async fillIn(path: string | URL, button: string, fields?: Record<string, string>): Promise<Shown> {
    return this.submit(await this.open(path), button, fields);
  }

  async signIn(email: string, password = PASSWORD): Promise<this> {
    const { status } = await this.fillIn('/signin', 'Sign in', { email, password });
    if (status !== 303) throw new Error(`Signing in gave HTTP ${status}.`);
    return this;
  }
}
