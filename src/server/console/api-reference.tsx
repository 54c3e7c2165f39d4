import type { TSchema } from '@sinclair/typebox';
import type { Catalogue } from '../../core/catalogue.ts';
import type { Route } from '../../core/operation/operation.ts';
import { isRequired } from '../../core/operation/tool-listing.ts';
import { shellWord } from '../../lib/text/text.ts';
import type { Screen } from '../http/pages/layout.tsx';
import { badge, type Content, copyable, html, section, table } from '../http/pages/markup.tsx';
import { forVisitors, type Page } from '../http/pages/page.ts';
import type { PageContext } from '../http/pages/page-context.ts';

const ACCESS = { public: 'No key', key: 'Key', premium: 'Paid plan' };

const STATUSES = [
  [400, 'A parameter, the body or the projection is invalid. violations names each fault.'],
  [401, 'The key is missing or wrong.'],
  [403, 'The plan or the Origin is not allowed.'],
  [429, 'A rate limit is reached. Retry-After gives the seconds to wait.'],
  [431, 'The URL and headers are over 16 KiB. Send the parameters in a POST.'],
  [503, 'No data is available, which does not mean that nothing happened. dataStatus says why.'],
];

const valuesOfMap = (schema: TSchema): TSchema | undefined => Object.values<TSchema>(schema.patternProperties ?? {})[0];

function typeOf(schema: TSchema): string {
  if (schema.anyOf) return [...new Set(schema.anyOf.map(typeOf))].join(' or ');
  if (schema.enum || schema.const !== undefined)
    return (schema.enum ?? [schema.const]).map((value: unknown) => JSON.stringify(value)).join(' | ');
  const values = valuesOfMap(schema);
  if (values) return `map of ${typeOf(values)}`;
  return schema.items ? `list of ${typeOf(schema.items)}` : (schema.type ?? 'anything');
}

/** The object inside any lists, maps and nulls. */
function objectIn(schema: TSchema): TSchema | undefined {
  if (schema.properties) return schema;
  const inner: TSchema[] = schema.anyOf ?? [schema.items ?? valuesOfMap(schema) ?? []].flat();
  return inner.map(objectIn).find(Boolean);
}

function fieldTree({ properties, required = [] }: TSchema, isTop = false): Content {
  const fields = Object.entries<TSchema>(properties).map(([name, schema]) => {
    const line = html`<code>${name}</code> <span class="facts">${typeOf(schema)}${!required.includes(name) && ', may be absent'}</span> <span class="small">${schema.description}</span>`;
    const inner = objectIn(schema);
    if (!inner || Object.keys(inner.properties).length === 0) return html`<li>${line}</li>`;
    return html`<li><details ${isTop && name !== 'dataStatus' ? 'open' : ''}><summary>${line}</summary>${fieldTree(inner)}</details></li>`;
  });
  return html`<ul class="tree">${fields}</ul>`;
}

function curlFor({ method, path, access, example = {} }: Route, publicUrl: string): string {
  const key = access === 'public' ? '' : ' \\\n  -H "X-API-Key: $WM_KEY"';
  if (method === 'POST') return `curl ${publicUrl}${path}${key} \\\n  --json ${shellWord(JSON.stringify(example))}`;
  const pairs = Object.entries(example).flatMap(([name, value]) =>
    [value].flat().map((one): [string, string] => [name, typeof one === 'object' ? JSON.stringify(one) : String(one)]),
  );
  return `curl ${shellWord(`${publicUrl}${path}${pairs.length > 0 ? `?${new URLSearchParams(pairs)}` : ''}`)}${key}`;
}

function routeScreen(route: Route, context: PageContext): Screen {
  const parameters = Object.entries(route.input.properties).map(([name, schema]) => [
    html`<code class="number">${name}</code> ${isRequired(schema) && badge('accent', 'Required')}`,
    html`<span class="facts">${typeOf(schema)}</span>`,
    [
      schema.description,
      schema.default !== undefined && html` <span class="muted">Default: ${JSON.stringify(schema.default)}.</span>`,
    ],
  ]);
  return {
    title: route.name,
    lede: route.description,
    script: 'copy',
    body: [
      html`<p class="row">${badge('accent', route.method)} <code>${route.path}</code> ${badge('plain', ACCESS[route.access])} <a href="${context.link('/api')}">All routes</a></p>`,
      section(
        'Request',
        copyable(curlFor(route, context.access.publicUrl)),
        table(['Parameter', 'Type', 'Meaning'], parameters, 'It takes no parameters.'),
      ),
      section('Answer', fieldTree(route.output, true)),
      section('Failures', table(['Status', 'Meaning'], STATUSES, '')),
    ],
  };
}

function indexScreen({ domains, routes }: Catalogue, context: PageContext): Screen {
  const served = domains.filter((domain) => domain.routes.length > 0);
  const item = ({ name, path, method, description, access }: Route): Content =>
    html`<li class="item"><div class="item-body">
      <p class="row">${badge('accent', method)}<a href="${context.link('/api', { route: name })}"><code>${path}</code></a>${badge(access === 'public' ? 'good' : 'plain', ACCESS[access])}</p>
      <p class="facts">${description}</p>
    </div></li>`;
  return {
    title: 'API',
    lede: html`${routes.length} REST routes, as in <a href="${context.link('/openapi.json')}">openapi.json</a>. A key goes in the <code>X-API-Key</code> header. Each GET also takes a POST whose JSON body holds the parameters.`,
    body: [
      html`<nav class="row" aria-label="Domains">${served.map(({ name }) => html`<a class="jump quiet capital" href="#${name}">${name}</a>`)}</nav>`,
      served.map(
        ({ name, routes: own }) =>
          html`<section id="${name}" class="card stack tight"><h2 class="capital">${name}</h2><ul class="items">${own.map(item)}</ul></section>`,
      ),
    ],
  };
}

/** Drawn from the same declarations as `/openapi.json`. */
export function apiPage(catalogue: Catalogue): Page {
  return forVisitors({
    show(context) {
      const route = catalogue.routes.find(({ name }) => name === context.field('route'));
      return route ? routeScreen(route, context) : indexScreen(catalogue, context);
    },
  });
}
