import { render } from 'preact';
import type { Arguments, Outcome } from '../ui/outcome.ts';
import { type View, ViewFrame } from '../ui/view.tsx';
import { connectToHost } from './bridge.ts';

/** Runs a view as an MCP App. */
export function mount(view: View): void {
  let results = 0;
  const show = (outcome: Outcome, input: Arguments): void =>
    render(
      <main class="app" key={++results}>
        <ViewFrame heading="h1" view={view} outcome={outcome} input={input} />
      </main>,
      document.body,
    );
  show({ kind: 'waiting' }, {});
  connectToHost(show);
}
