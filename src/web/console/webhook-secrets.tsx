import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Watch } from '../../core/ports/watch.ts';
import { parseJson } from '../../lib/text/json.ts';
import type { Outcome } from '../ui/outcome.ts';
import { Notice } from '../ui/parts.tsx';
import { Copyable } from './copyable.tsx';
import { SETUP } from './setup.ts';

const STORED_AS = 'webhook-secrets';

interface Secret {
  readonly owner: string;
  readonly watch: Pick<Watch, 'id' | 'name'>;
  readonly secret: string;
}

/** The server gives a secret once, so the tab keeps it, through reloads, until its owner has saved it. */
let secrets: Secret[] = [];

function store(kept: Secret[]): void {
  secrets = kept;
  try {
    sessionStorage.setItem(STORED_AS, JSON.stringify(kept));
  } catch {
    // Storage is switched off, and the secret lasts as long as the page.
  }
}

try {
  const stored = (parseJson(sessionStorage.getItem(STORED_AS) ?? '') ?? []) as Secret[];
  store(stored.filter(({ owner }) => owner === SETUP.caller));
} catch {
  // As above.
}

export function keepSecretOf(outcome: Outcome): void {
  if (outcome.kind !== 'answered') return;
  const {
    watch,
    webhookSecret: secret,
    deleted,
  } = outcome.answer as { watch: Watch; webhookSecret?: string; deleted?: Watch };
  if (secret) store([...secrets, { owner: SETUP.caller, watch: { id: watch.id, name: watch.name }, secret }]);
  if (deleted) forget(deleted.id);
}

function forget(watchId: string): void {
  store(secrets.filter(({ watch }) => watch.id !== watchId));
}

export function WebhookSecrets(): VNode {
  const [, setSaved] = useState<string>();
  const box = useRef<HTMLDivElement>(null);
  // The button that made it is at the end of a long form.
  useEffect(() => void box.current?.scrollIntoView({ block: 'center' }), [secrets.length]);
  function saved(watchId: string): void {
    forget(watchId);
    setSaved(watchId);
  }
  return (
    <div ref={box} class="stack tight" hidden={secrets.length === 0}>
      {secrets.map(({ watch, secret }) => (
        <Notice key={watch.id} tone="good" title={`This secret signs the webhooks of “${watch.name}”.`}>
          Save it now: it is forgotten when you close this tab.
          <Copyable text={secret} />
          <button type="button" class="slim" onClick={() => saved(watch.id)}>
            I have saved it
          </button>
        </Notice>
      ))}
    </div>
  );
}
