import type { ComponentChildren } from 'preact';
import type { Access } from '../../../access/access.ts';
import { RateLimiter } from '../../../access/quota/rate-limiter.ts';
import { ApiError, InputError } from '../../../core/errors.ts';
import { networkOf } from '../../../lib/addresses.ts';
import { isSameSecret } from '../../../lib/hash.ts';
import { API_ERROR_STATUS, retryHeaders } from '../errors.ts';
import { isRead } from '../public-document.ts';
import {
  BODY_TOO_LARGE,
  errorResponse,
  type Handler,
  isFromBrowser,
  readBodyText,
  serverFault,
} from '../request-context.ts';
import { type Banner, deadEndScreen, layOut, pageHeaders, type Screen } from './layout.tsx';
import { toHtml } from './markup.tsx';
import { FORM_TOKEN_FIELD, PageContext, type SignedInPageContext } from './page-context.ts';
import { messageOf, type Outcome, submitOnce } from './submissions.ts';

/** Each accepted form is stored for a while, and some need no account. */
const FORMS_PER_MINUTE = 300;

export interface Done {
  readonly done: ComponentChildren;
  /** A key or a link, shown under the message with a Copy button. */
  readonly secret?: string;
}

export interface Redirect {
  readonly redirect: string;
}

/** A page that works without script. An `InputError` or a `Refusal` from `act` is shown above the page's own content. */
export interface Page<V extends PageContext = PageContext> {
  show(context: V): Screen | Redirect | Promise<Screen | Redirect>;
  /** Takes a form that has passed the CSRF checks. It runs once for each. With `done`, the browser is sent back to the page, which shows that message. */
  readonly act?: Action<V>;
}

type Action<V> = (context: V) => Promise<Redirect | Done>;

/** By the `action` of the button that was pressed. */
export type Actions = Readonly<Record<string, Action<SignedInPageContext>>>;

export function byAction(actions: Actions): Action<SignedInPageContext> {
  return async (context) => {
    const [, act] = Object.entries(actions).find(([name]) => name === context.field('action')) ?? [];
    if (!act) throw new InputError('This page has no such action.');
    return act(context);
  };
}

/** A page for those who are signed in. Others go to sign in, and come back. */
export function signedIn(role: 'member' | 'admin', { show, act }: Page<SignedInPageContext>): Page {
  const guarded =
    <R>(handle: (context: SignedInPageContext) => R) =>
    (context: PageContext): R | Redirect => {
      const { pathname, search } = context.exchange.url;
      if (!context.user) return { redirect: context.link('/signin', { next: pathname + search }) };
      if (role === 'admin' && context.user.role !== 'admin')
        throw new ApiError('forbidden', 'This page is for admins.');
      return handle(context as SignedInPageContext);
    };
  return { show: guarded(show), act: act && (async (context) => guarded(act)(context)) };
}

/** A page of the console, which the demo also shows to its guest. */
export function forVisitors(page: Page): Page {
  const guarded = signedIn('member', page);
  return {
    show: (context) => (context.isGuest ? page : guarded).show(context),
    act: guarded.act,
  };
}

async function readForm(context: PageContext): Promise<void> {
  const { exchange, access } = context;
  if (!context.isFromOwnOrigin) {
    throw new ApiError('forbidden', `This form came from another site. The server's address is ${access.publicUrl}.`);
  }
  const body = await readBodyText(exchange);
  if (body === undefined) throw new InputError(BODY_TOO_LARGE);
  context.fields = new URLSearchParams(body);
  const token = context.cookie('form');
  if (!token || !isSameSecret(token, context.field(FORM_TOKEN_FIELD))) {
    throw new ApiError('forbidden', 'This form has expired, or cookies are blocked. Open the page again.');
  }
  await context.readSession();
}

interface Rendering {
  readonly screen: Screen;
  readonly message?: Banner;
  readonly status?: number;
  readonly headers?: Record<string, string>;
}

function deadEnd(context: PageContext, title: string, status: number, text: string): Rendering {
  return { screen: deadEndScreen(context, title), message: { error: text }, status };
}

/** Shows the error above `screen`, or on a page of its own. */
function failure(error: unknown, context: PageContext, screen?: Screen): Rendering {
  const { exchange } = context;
  if (!(error instanceof InputError || error instanceof ApiError)) {
    if (!isFromBrowser(exchange)) throw error;
    exchange.logged.err = error;
    return deadEnd(context, 'That did not work', 500, serverFault(exchange));
  }
  const rendering = { ...deadEnd(context, 'That did not work', 400, error.message), ...(screen && { screen }) };
  if (error instanceof InputError) return rendering;
  if (error.cause) exchange.logged.err = error.cause;
  return { ...rendering, status: API_ERROR_STATUS[error.kind], headers: retryHeaders(error) };
}

const redirectTo = ({ redirect }: Redirect): Outcome => ({ location: redirect, cookies: [] });

async function show(page: Page, context: PageContext): Promise<Rendering | Outcome> {
  const screen = await page.show(context);
  if ('redirect' in screen) return redirectTo(screen);
  const message = await messageOf(context);
  return { screen: message?.secret ? { script: 'copy', ...screen } : screen, message };
}

/** An accepted form always ends in a redirect. A refused one has changed nothing, and is shown with what was typed. */
async function submit(page: Page, act: Action<PageContext>, context: PageContext): Promise<Rendering | Outcome> {
  await readForm(context);
  try {
    return await submitOnce(context, async (id) => {
      const result = await act(context);
      const cookies = context.cookies.toSetCookieHeaders();
      if ('redirect' in result) return { location: result.redirect, cookies };
      const message = { markup: toHtml(result.done), secret: result.secret, userId: context.user?.id };
      return { location: context.here(id), cookies, message };
    });
  } catch (error) {
    if (!(error instanceof InputError || error instanceof ApiError)) throw error;
    const screen = await page.show(context);
    return 'redirect' in screen ? redirectTo(screen) : failure(error, context, screen);
  }
}

function respond(result: Rendering | Outcome, context: PageContext): Response {
  const response =
    'location' in result
      ? new Response(null, { status: 303, headers: { ...pageHeaders(), location: result.location } })
      : new Response(layOut(result.screen, context, result.message), {
          status: result.status,
          headers: { ...pageHeaders(result.screen.script), ...result.headers },
        });
  const cookies = new Set([...context.cookies.toSetCookieHeaders(), ...('cookies' in result ? result.cookies : [])]);
  for (const cookie of cookies) response.headers.append('set-cookie', cookie);
  return response;
}

export function pageHandler(access: Access, page: Page): Handler {
  const forms = new RateLimiter();
  const post = async (act: Action<PageContext>, context: PageContext): Promise<Rendering | Outcome> => {
    const rateLimit = forms.exceeded(networkOf(context.exchange.address), FORMS_PER_MINUTE);
    if (!rateLimit) return submit(page, act, context);
    throw new ApiError('limit-reached', 'Too many forms have come from this address. Wait a minute.', { rateLimit });
  };
  return async (exchange) => {
    const act = exchange.request.method === 'POST' && page.act;
    if (!act && !isRead(exchange.request)) {
      return errorResponse(405, 'This page does not take that method.', {
        allow: `GET, HEAD${page.act ? ', POST' : ''}`,
      });
    }
    const context = await PageContext.begin(access, exchange);
    // Components run while the reply is made, and can fail there.
    return (act ? post(act, context) : show(page, context))
      .then((result) => respond(result, context))
      .catch((error: unknown) => respond(failure(error, context), context));
  };
}

/** What a person sees at an address that leads nowhere. */
export function notFoundPage(access: Access): Handler {
  return async (exchange) => {
    const context = await PageContext.begin(access, exchange);
    const text = 'There is no page at this address. Check its spelling.';
    return respond(deadEnd(context, 'Page not found', 404, text), context);
  };
}
