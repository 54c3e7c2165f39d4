import { raw } from 'hono/html';
import type { Access } from '../../../access/access.ts';
import { RateLimiter } from '../../../access/quota/rate-limiter.ts';
import { InputError, Refusal } from '../../../core/errors.ts';
import { networkOf } from '../../../lib/addresses.ts';
import { isSameSecret } from '../../../lib/hash.ts';
import { REFUSAL_STATUS, retryHeaders } from '../errors.ts';
import { isRead } from '../public-document.ts';
import {
  BODY_TOO_LARGE,
  errorResponse,
  type Handler,
  isFromBrowser,
  readBodyText,
  serverFault,
} from '../request-context.ts';
import { layOut, pageHeaders, type Screen } from './layout.ts';
import { type Content, copyable, html, notice } from './markup.ts';
import { FORM_TOKEN_FIELD, type SignedInVisit, Visit } from './page-context.ts';
import { messageOf, type Outcome, submitOnce } from './submissions.ts';

/** Each accepted form is stored for a while, and some need no account. */
const FORMS_PER_MINUTE = 300;

export interface Done {
  readonly done: Content;
  /** A key or a link, shown under the message with a Copy button. */
  readonly secret?: string;
}

export interface Redirect {
  readonly redirect: string;
}

/** A page that works without script. An `InputError` or a `Refusal` from `act` is shown above the page's own content. */
export interface Page<V extends Visit = Visit> {
  show(visit: V): Screen | Redirect | Promise<Screen | Redirect>;
  /** Takes a form that has passed the CSRF checks. It runs once for each. With `done`, the browser is sent back to the page, which shows that message. */
  readonly act?: Action<V>;
}

type Action<V> = (visit: V) => Promise<Redirect | Done>;

/** By the `action` of the button that was pressed. */
export type Actions = Readonly<Record<string, Action<SignedInVisit>>>;

export function byAction(actions: Actions): Action<SignedInVisit> {
  return async (visit) => {
    const [, act] = Object.entries(actions).find(([name]) => name === visit.field('action')) ?? [];
    if (!act) throw new InputError('This page has no such action.');
    return act(visit);
  };
}

/** A page for those who are signed in. Others go to sign in, and come back. */
export function signedIn(role: 'member' | 'admin', { show, act }: Page<SignedInVisit>): Page {
  const guarded =
    <R>(handle: (visit: SignedInVisit) => R) =>
    (visit: Visit): R | Redirect => {
      const { pathname, search } = visit.exchange.url;
      if (!visit.user) return { redirect: visit.link('/signin', { next: pathname + search }) };
      if (role === 'admin' && visit.user.role !== 'admin') throw new Refusal('forbidden', 'This page is for admins.');
      return handle(visit as SignedInVisit);
    };
  return { show: guarded(show), act: act && (async (visit) => guarded(act)(visit)) };
}

/** A page of the console, which the demo also shows to its guest. */
export function forVisitors(page: Page): Page {
  const guarded = signedIn('member', page);
  return {
    show: (visit) => (visit.isGuest ? page : guarded).show(visit),
    act: guarded.act,
  };
}

async function readForm(visit: Visit): Promise<void> {
  const { exchange, access } = visit;
  if (!visit.isFromOwnOrigin) {
    throw new Refusal('forbidden', `This form came from another site. The server's address is ${access.publicUrl}.`);
  }
  const body = await readBodyText(exchange);
  if (body === undefined) throw new InputError(BODY_TOO_LARGE);
  visit.fields = new URLSearchParams(body);
  const token = visit.cookie('form');
  if (!token || !isSameSecret(token, visit.field(FORM_TOKEN_FIELD))) {
    throw new Refusal('forbidden', 'This form has expired, or cookies are blocked. Open the page again.');
  }
  await visit.readSession();
}

interface Rendering {
  readonly screen: Screen;
  readonly message?: Content;
  readonly status?: number;
  readonly headers?: Record<string, string>;
}

/** For a request that no page of ours can answer. */
function deadEnd(visit: Visit, title: string, status: number, text: string): Rendering {
  const body = html`<p><a href="${visit.link('/')}">Go to the first page</a></p>`;
  return { screen: { title, body, isNarrow: true }, message: notice('bad', text), status };
}

/** Shows the error above `screen`, or on a page of its own. */
function failure(error: unknown, visit: Visit, screen?: Screen): Rendering {
  const { exchange } = visit;
  if (!(error instanceof InputError || error instanceof Refusal)) {
    if (!isFromBrowser(exchange)) throw error;
    exchange.logged.err = error;
    return deadEnd(visit, 'That did not work', 500, serverFault(exchange));
  }
  const rendering = { ...deadEnd(visit, 'That did not work', 400, error.message), ...(screen && { screen }) };
  if (error instanceof InputError) return rendering;
  if (error.cause) exchange.logged.err = error.cause;
  return { ...rendering, status: REFUSAL_STATUS[error.kind], headers: retryHeaders(error) };
}

const redirectTo = ({ redirect }: Redirect): Outcome => ({ location: redirect, cookies: [] });

async function show(page: Page, visit: Visit): Promise<Rendering | Outcome> {
  const screen = await page.show(visit);
  if ('redirect' in screen) return redirectTo(screen);
  const message = await messageOf(visit);
  if (!message) return { screen };
  const { markup, secret } = message;
  return {
    screen: secret ? { script: 'copy', ...screen } : screen,
    message: notice('good', [raw(markup), secret && copyable(secret)]),
  };
}

/** An accepted form always ends in a redirect. A refused one has changed nothing, and is shown with what was typed. */
async function submit(page: Page, act: Action<Visit>, visit: Visit): Promise<Rendering | Outcome> {
  await readForm(visit);
  try {
    return await submitOnce(visit, async (id) => {
      const result = await act(visit);
      const cookies = visit.cookies.toSetCookieHeaders();
      if ('redirect' in result) return { location: result.redirect, cookies };
      const message = { markup: String(await html`${result.done}`), secret: result.secret, userId: visit.user?.id };
      return { location: visit.here(id), cookies, message };
    });
  } catch (error) {
    if (!(error instanceof InputError || error instanceof Refusal)) throw error;
    const screen = await page.show(visit);
    return 'redirect' in screen ? redirectTo(screen) : failure(error, visit, screen);
  }
}

async function respond(result: Rendering | Outcome, visit: Visit): Promise<Response> {
  const response =
    'location' in result
      ? new Response(null, { status: 303, headers: { ...pageHeaders(), location: result.location } })
      : new Response(await layOut(result.screen, visit, result.message), {
          status: result.status,
          headers: { ...pageHeaders(result.screen.script), ...result.headers },
        });
  const cookies = new Set([...visit.cookies.toSetCookieHeaders(), ...('cookies' in result ? result.cookies : [])]);
  for (const cookie of cookies) response.headers.append('set-cookie', cookie);
  return response;
}

export function pageHandler(access: Access, page: Page): Handler {
  const forms = new RateLimiter();
  const post = async (act: Action<Visit>, visit: Visit): Promise<Rendering | Outcome> => {
    const rateLimit = forms.exceeded(networkOf(visit.exchange.address), FORMS_PER_MINUTE);
    if (!rateLimit) return submit(page, act, visit);
    throw new Refusal('limit-reached', 'Too many forms have come from this address. Wait a minute.', { rateLimit });
  };
  return async (exchange) => {
    const act = exchange.request.method === 'POST' && page.act;
    if (!act && !isRead(exchange.request)) {
      return errorResponse(405, 'This page does not take that method.', {
        allow: `GET, HEAD${page.act ? ', POST' : ''}`,
      });
    }
    const visit = await Visit.begin(access, exchange);
    const result = await (act ? post(act, visit) : show(page, visit)).catch((error: unknown) => failure(error, visit));
    return respond(result, visit);
  };
}

/** What a person sees at an address that leads nowhere. */
export function notFoundPage(access: Access): Handler {
  return async (exchange) => {
    const visit = await Visit.begin(access, exchange);
    const text = 'There is no page at this address. Check its spelling.';
    return respond(deadEnd(visit, 'Page not found', 404, text), visit);
  };
}
