import type { Catalogue } from '../../core/catalogue.ts';
import type { FixedResource } from '../../core/operation/resource.ts';
import { type ViewName, viewUri } from '../../core/operation/views.ts';
import base from '../../web/styles/base.css' with { type: 'text' };
import data from '../../web/styles/data.css' with { type: 'text' };
import { browserScript } from '../http/pages/scripts.ts';

/** It names no hashes, because a host may add a script or a style of its own to the document. */
const POLICY = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; base-uri 'none'";

const UI = {
  csp: { connectDomains: [], resourceDomains: [], frameDomains: [], baseUriDomains: [] },
  prefersBorder: true,
};

async function documentOf(view: ViewName, title: string): Promise<string> {
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="content-security-policy" content="${POLICY}">
<title>${title}</title>
<style>${base}${data}</style>
</head>
<body><script>${await browserScript(view)}</script></body>
</html>`;
}

/** A view holds no data: its host sends it the tool's answer. */
export function viewResources({ tools }: Catalogue): FixedResource[] {
  return [...tools.values()].flatMap(({ view, name, title }) =>
    view
      ? {
          uri: viewUri(view),
          name: `${title} view`,
          description: `Shows the answer of ${name}.`,
          mimeType: 'text/html;profile=mcp-app',
          meta: { ui: UI },
          text: () => documentOf(view, title),
        }
      : [],
  );
}
