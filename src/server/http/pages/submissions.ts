import { sha256 } from '../../../lib/hash.ts';
import { seal, unseal } from '../../../lib/sealing.ts';
import { MINUTE } from '../../../lib/time/time.ts';
import { FORMS, type IdempotencyScope } from '../../../store/state/idempotent-replies.ts';
import { DONE_FIELD, type PageContext } from './page-context.ts';

const OUTCOME_LIFE = 15 * MINUTE;
/** Frees the claim of a process that died. */
const CLAIM_LIFE = 2 * MINUTE;
const POLL_MS = 25;

/** All that a form led to. */
export interface Outcome {
  readonly location: string;
  /** `Set-Cookie` headers. On a double click the browser drops the first reply, and a new session with it. */
  readonly cookies: readonly string[];
  readonly message?: Message;
}

/** What the next page says. */
export interface Message {
  readonly markup: string;
  readonly secret?: string;
  /** Someone else who signs in with this browser does not see it. */
  readonly userId?: string;
}

/** An outcome is stored under a hash of this, and encrypted with it. So it takes the browser's cookie to read one. */
const secretOf = (context: PageContext, id: string): string => `${context.cookie('form')} ${id}`;

const scopeOf = (secret: string): IdempotencyScope => ({ caller: FORMS, key: sha256(secret) });

/**
 * Acts on a form once, however often it is sent: a repeat waits for the first, and gets its outcome. A form that is
 * refused may be sent again. `act` is given the id by which `messageOf` finds the message.
 */
export async function submitOnce(context: PageContext, act: (id: string) => Promise<Outcome>): Promise<Outcome> {
  const { state, clock } = context.access;
  const replies = state.idempotentReplies;
  // The fields include a random one for each form drawn, so they cannot be guessed from this.
  const id = sha256(`${context.url.pathname} ${context.fields}`).slice(0, 32);
  const secret = secretOf(context, id);
  const scope = scopeOf(secret);
  for (;;) {
    await replies.forgetExpired(clock());
    if (await replies.claim(scope, '', clock() + CLAIM_LIFE)) break;
    const sealed = (await replies.find(scope))?.reply;
    if (sealed) return JSON.parse(unseal(sealed, secret));
    await Bun.sleep(POLL_MS);
  }
  const outcome = await act(id).catch(async (error: unknown) => {
    await replies.abandon(scope);
    throw error;
  });
  await replies.complete(scope, seal(JSON.stringify(outcome), secret), clock() + OUTCOME_LIFE);
  return outcome;
}

/** The message of the form that led to this page. A reload shows it again. */
export async function messageOf(context: PageContext): Promise<Message | undefined> {
  const id = context.field(DONE_FIELD);
  if (!id) return undefined;
  const { state, clock } = context.access;
  const secret = secretOf(context, id);
  const stored = await state.idempotentReplies.find(scopeOf(secret));
  if (!stored?.reply || stored.expiresAt <= clock()) return undefined;
  const { message }: Outcome = JSON.parse(unseal(stored.reply, secret));
  return message?.userId === context.user?.id ? message : undefined;
}
