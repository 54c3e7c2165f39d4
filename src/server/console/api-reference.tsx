/** @jsxRuntime automatic @jsxImportSource preact */

import type { TSchema } from '@sinclair/typebox';
import type { VNode } from 'preact';
import type { Catalogue } from '../../core/catalogue.ts';
import type { Route } from '../../core/operation/operation.ts';
import { isRequired } from '../../core/operation/tool-listing.ts';
import { shellWord } from '../../lib/text/text.ts';
import { Copyable } from '../../web/console/copyable.tsx';
import { Badge } from '../../web/ui/parts.tsx';
import type { Screen } from '../http/pages/layout.tsx';
import { Section, Table } from '../http/pages/markup.tsx';
import { forVisitors, type Page } from '../http/pages/page.ts';
import type { PageContext, PageProps } from '../http/pages/page-context.ts';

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

function FieldTree({ of: { properties, required = [] }, isTop = false }: { of: TSchema; isTop?: boolean }): VNode {
  const fields = Object.entries<TSchema>(properties).map(([name, schema]) => {
    const line = (
      <>
        <code>{name}</code>{' '}
        <span class="facts">
          {typeOf(schema)}
          {!required.includes(name) && ', may be absent'}
        </span>{' '}
        <span class="small">{schema.description}</span>
      </>
    );
    const inner = objectIn(schema);
    if (!inner || Object.keys(inner.properties).length === 0) return <li>{line}</li>;
    return (
      <li>
        <details open={isTop && name !== 'dataStatus'}>
          <summary>{line}</summary>
          <FieldTree of={inner} />
        </details>
      </li>
    );
  });
  return <ul class="tree">{fields}</ul>;
}

function curlFor({ method, path, access, example = {} }: Route, publicUrl: string): string {
  const key = access === 'public' ? '' : ' \\\n  -H "X-API-Key: $WM_KEY"';
  if (method === 'POST') return `curl ${publicUrl}${path}${key} \\\n  --json ${shellWord(JSON.stringify(example))}`;
  const pairs = Object.entries(example).flatMap(([name, value]) =>
    [value].flat().map((one): [string, string] => [name, typeof one === 'object' ? JSON.stringify(one) : String(one)]),
  );
  return `curl ${shellWord(`${publicUrl}${path}${pairs.length > 0 ? `?${new URLSearchParams(pairs)}` : ''}`)}${key}`;
}

function Parameters({ of }: { of: Route }): VNode {
  return (
    <Table
      rows={Object.entries(of.input.properties)}
      whenEmpty="It takes no parameters."
      columns={{
        Parameter: ([name, schema]) => (
          <>
            <code class="number">{name}</code> {isRequired(schema) && <Badge tone="accent">Required</Badge>}
          </>
        ),
        Type: ([, schema]) => <span class="facts">{typeOf(schema)}</span>,
        Meaning: ([, schema]) => (
          <>
            {schema.description}{' '}
            {schema.default !== undefined && <span class="muted">Default: {JSON.stringify(schema.default)}.</span>}
          </>
        ),
      }}
    />
  );
}

function routeScreen(route: Route, context: PageContext): Screen {
  return {
    title: route.name,
    lede: route.description,
    script: 'copy',
    body: (
      <>
        <p class="row">
          <Badge tone="accent">{route.method}</Badge> <code>{route.path}</code> <Badge>{ACCESS[route.access]}</Badge>{' '}
          <a href={context.link('/api')}>All routes</a>
        </p>
        <Section title="Request">
          <Copyable text={curlFor(route, context.access.publicUrl)} />
          <Parameters of={route} />
        </Section>
        <Section title="Answer">
          <FieldTree of={route.output} isTop />
        </Section>
        <Section title="Failures">
          <Table rows={STATUSES} columns={{ Status: ([status]) => status, Meaning: ([, meaning]) => meaning }} />
        </Section>
      </>
    ),
  };
}

function RouteItem({
  context,
  route: { name, path, method, description, access },
}: PageProps & { route: Route }): VNode {
  return (
    <li class="item">
      <div class="item-body">
        <p class="row">
          <Badge tone="accent">{method}</Badge>
          <a href={context.link('/api', { route: name })}>
            <code>{path}</code>
          </a>
          <Badge tone={access === 'public' ? 'good' : 'plain'}>{ACCESS[access]}</Badge>
        </p>
        <p class="facts">{description}</p>
      </div>
    </li>
  );
}

function indexScreen({ domains, routes }: Catalogue, context: PageContext): Screen {
  const served = domains.filter((domain) => domain.routes.length > 0);
  return {
    title: 'API',
    lede: (
      <>
        {routes.length} REST routes, as in <a href={context.link('/openapi.json')}>openapi.json</a>. A key goes in the{' '}
        <code>X-API-Key</code> header. Each GET also takes a POST whose JSON body holds the parameters.
      </>
    ),
    body: (
      <>
        <nav class="row" aria-label="Domains">
          {served.map(({ name }) => (
            <a class="jump quiet capital" href={`#${name}`}>
              {name}
            </a>
          ))}
        </nav>
        {served.map(({ name, routes: own }) => (
          <section id={name} class="card stack tight">
            <h2 class="capital">{name}</h2>
            <ul class="items">
              {own.map((route) => (
                <RouteItem context={context} route={route} />
              ))}
            </ul>
          </section>
        ))}
      </>
    ),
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
