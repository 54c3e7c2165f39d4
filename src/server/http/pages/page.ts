import type { ComponentChildren } from 'preact';
import { ApiError, InputError } from '../../../core/errors.ts';
import type { Screen } from './layout.tsx';
import type { PageContext, SignedInPageContext } from './page-context.ts';

export interface Done {
  readonly done: ComponentChildren;
  /** A key or a link, shown under the message with a Copy button. */
  readonly secret?: string;
}

export interface Redirect {
  readonly redirect: string;
}

/** A page that works without script. An `InputError` or an `ApiError` from `act` is shown above the page's own content. */
export interface Page<V extends PageContext = PageContext> {
  show(context: V): Screen | Redirect | Promise<Screen | Redirect>;
  /** Takes a form that has passed the CSRF checks. It runs once for each. With `done`, the browser is sent back to the page, which shows that message. */
  readonly act?: Action<V>;
}

export type Action<V> = (context: V) => Promise<Redirect | Done>;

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
      const { pathname, search } = context.url;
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
