import { CLIENT_IDS, clientSetups, type SetupStep } from '../../core/console/client-setups.ts';
import { type Content, copyable, html, section } from '../http/pages/markup.tsx';
import { forVisitors, type Page } from '../http/pages/page.ts';

const step = ({ text, code }: SetupStep): Content => [html`<p>${text}</p>`, copyable(code)];

/** `stdioCommand` names paths of this machine, so only those who run it see it. */
export function connectPage(stdioCommand: readonly string[]): Page {
  return forVisitors({
    show(context) {
      const { publicUrl } = context.access;
      const setups = clientSetups(publicUrl, stdioCommand);
      const chosen = CLIENT_IDS.find((id) => id === context.field('client')) ?? 'claude-code';
      const { remote, local } = setups[chosen];
      const tabs = CLIENT_IDS.map(
        (id) =>
          html`<a href="${context.link('/connect', { client: id })}" aria-current="${id === chosen ? 'page' : 'false'}">${setups[id].name}</a>`,
      );
      const keyAdvice = context.user
        ? html`Create a key on your <a href="${context.link('/account')}">account page</a>.`
        : 'The demo printed one when it started. It also signs you in, under “Use an API key instead”.';
      const isOperator = context.isGuest || context.user?.role === 'admin';
      return {
        title: 'Connect',
        lede: html`Give an agent these tools. <code>worldmonitor connect ${chosen}</code> prints the same.`,
        script: 'copy',
        body: [
          html`<nav class="tabs" aria-label="Client">${tabs}</nav>`,
          section('Through this server', step(remote)),
          local && isOperator && section("Or on the server's machine", step(local)),
          section(
            'Any other client',
            html`<p>Use this URL, and send a key in the <code>X-API-Key</code> header. ${keyAdvice}</p>`,
            copyable(`${publicUrl}/mcp`),
            html`<p class="muted">To spare a model's context, add <code>?tools=core</code> to either URL.</p>`,
          ),
        ],
      };
    },
  });
}
