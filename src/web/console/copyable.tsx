/** @jsxRuntime automatic @jsxImportSource preact */
import type { VNode } from 'preact';

/** `copy-buttons.ts` makes its button work. */
export function Copyable({ text }: { text: string }): VNode {
  return (
    <div class="copyable">
      <pre>{text}</pre>
      <button type="button">Copy</button>
    </div>
  );
}
