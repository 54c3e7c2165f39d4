// reference.ts [--check]. Writes docs/reference/ and docs/real-replies.md from the catalogue and the command line, or fails if it is out of date.

import { join } from 'node:path';
import type { TSchema } from '@sinclair/typebox';
import type { Command, Option } from 'commander';
import { catalogue } from '../src/app/catalogue.ts';
import { dataDirPath } from '../src/cli/options.ts';
import { buildProgram } from '../src/cli/program.ts';
import { isCollectable, type Source } from '../src/core/dataset/dataset.ts';
import type { Lookup } from '../src/core/dataset/lookup.ts';
import type { Proof, Provider } from '../src/core/dataset/provider.ts';
import type { Operation, Route, Tool } from '../src/core/operation/operation.ts';
import { isRequired } from '../src/core/operation/tool-listing.ts';
import { isScheduled } from '../src/engine/collect/schedule.ts';
import { distinct } from '../src/lib/collections.ts';
import { compareText } from '../src/lib/text/text.ts';
import { describeDuration } from '../src/lib/time/time.ts';

const SHARED_ARGUMENTS = ['as_of', 'summary', 'jmespath'];

const code = (text: string): string => `\`${text}\``;
const codes = (texts: readonly string[]): string => texts.map(code).join(', ');
const sentences = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join(' ');

function table(heads: readonly string[], rows: readonly (readonly string[])[]): string {
  const line = (cells: readonly string[]): string =>
    `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
  return [heads, heads.map(() => '---'), ...rows].map(line).join('\n');
}

function typeOf(schema: TSchema): string {
  if (schema.enum) return codes(schema.enum);
  if (schema.type === 'array') return `list of ${typeOf(schema.items)}`;
  return schema.type === 'object' ? code(`{${Object.keys(schema.properties).join(', ')}}`) : schema.type;
}

function operationSection(heading: string, { description, input }: Operation, facts: string): string[] {
  const own = Object.entries(input.properties).filter(([name]) => !SHARED_ARGUMENTS.includes(name));
  const shared = SHARED_ARGUMENTS.filter((name) => name in input.properties);
  const rows = own.map(([name, schema]) => [
    code(name),
    typeOf(schema),
    sentences(
      isRequired(schema) && 'Required.',
      schema.description ?? schema.items?.description,
      schema.default !== undefined && `Default: ${code(JSON.stringify(schema.default))}.`,
    ),
  ]);
  return [
    `### ${code(heading)}`,
    description,
    sentences(facts, shared.length > 0 && `Also takes ${codes(shared)}.`),
    ...(rows.length > 0 ? [table(['Argument', 'Type', 'Notes'], rows)] : []),
  ];
}

function grouped<T>(
  operations: Iterable<T>,
  groupOf: (operation: T) => string,
  section: (operation: T) => string[],
): string[] {
  const groups = [...Map.groupBy(operations, groupOf)].toSorted(([a], [b]) => compareText(a, b));
  return groups.flatMap(([name, members]) => [`## ${name}`, ...members.flatMap(section)]);
}

const TOOL_ACCESS = { free: 'For anyone.', 'free-account': 'For any account.', subscription: 'For paid plans.' };
const ROUTE_ACCESS = { public: 'For anyone.', key: 'For paid plans.', premium: 'For paid plans.' };

function toolsPage(): string[] {
  return [
    '# Tools',
    '`describe_tool` gives the schema of an answer. An operator key may call any tool. [Answers](../answers.md) explains the shared arguments.',
    ...grouped(
      catalogue.tools.values(),
      ({ toolset }) => toolset,
      (tool: Tool) =>
        operationSection(
          tool.name,
          tool,
          sentences(
            TOOL_ACCESS[tool.access],
            !tool.metered && 'Spends no allowance.',
            tool.core && 'In `core`.',
            tool.view && 'Has a view.',
          ),
        ),
    ),
  ];
}

function routesPage(): string[] {
  return [
    '# Routes',
    '`/openapi.json` gives the schemas of the answers. An operator key may call any route.',
    ...grouped(
      catalogue.routes,
      ({ path }) => path.split('/')[2] ?? '',
      (route: Route) => operationSection(`${route.method} ${route.path}`, route, ROUTE_ACCESS[route.access]),
    ),
  ];
}

function scheduleOf(source: Source | Lookup): string[] {
  if (source.kind === 'lookup') return [`during a call, and kept for ${describeDuration(source.keepFor)}`, ''];
  const every = source.stream ? 'as a stream' : `every ${describeDuration(source.every)}`;
  const { maxFetchAge, maxContentAge } = source;
  const contentAge =
    typeof maxContentAge === 'number' ? describeDuration(maxContentAge) : maxContentAge && 'by its calendar';
  return [
    isCollectable(source) ? every : 'by `ingest`',
    sentences(describeDuration(maxFetchAge), contentAge && `(data: ${contentAge})`),
  ];
}

function providerSection(provider: Provider): string[] {
  const { id, name, terms, licence, attribution, redistributable, keepDays, key, hosts, manyPublishers } = provider;
  const sources = [...catalogue.sources, ...catalogue.lookups].filter((source) => source.provider === provider);
  const facts = [
    `Terms: ${code(terms)}. ${licence}`,
    `Credit: ${attribution}`,
    !redistributable && '`export` leaves it out unless told otherwise',
    keepDays && `Kept for at most ${keepDays} days`,
    provider.pace.perDay && `At most ${provider.pace.perDay} requests a day, unless \`--daily-cap\` says otherwise`,
    provider.needsContact && 'Needs `--contact`',
    key && `${key.required ? 'Needs' : 'Can use'} ${codes(key.variables)}`,
    manyPublishers ? 'Hosts: those of its feeds' : hosts.length > 0 && `Hosts: ${codes(hosts)}`,
  ];
  return [
    `## ${name} (${code(id)})`,
    facts.flatMap((fact) => (fact ? [`- ${fact}`] : [])).join('\n'),
    table(
      ['Source', 'Holds', 'Fetched', 'Stale after'],
      sources.map((source) => [
        sentences(code(source.id), source.needsKey && '(needs the key)'),
        source.covers ?? '',
        ...scheduleOf(source),
      ]),
    ),
  ];
}

function sourcesPage(): string[] {
  return [
    '# Sources',
    "[Collecting](../collecting.md) explains the terms. Read a provider's own before you rely on this summary.",
    'A source is stale after the time shown without a fetch, or when its newest data is older than the time in brackets.',
    ...catalogue.providers.toSorted((a, b) => a.id.localeCompare(b.id, 'en')).flatMap(providerSection),
  ];
}

const PROOF_HEADINGS: Readonly<Record<Proof['level'], string>> = {
  real: 'A real reply',
  partial: 'Real data in part',
  none: 'No real reply',
};

function realRepliesPage(): string[] {
  const all = [...catalogue.sources, ...catalogue.lookups].filter(({ provider }) => provider.id !== 'operator');
  const choice = { enable: [], disable: [], commercial: false, keys: {}, contact: 'ops@example.org' };
  const defaults = catalogue.sources.filter((source) => isScheduled(source, choice));
  const countAt = (level: Proof['level']): number => defaults.filter(({ proof }) => proof.level === level).length;
  return [
    '# Which parsers have met a real reply',
    'No parser has been run against its live provider. Most have read replies that others recorded from it. ' +
      '`worldmonitor doctor --live` tries each source on your machine, and [Collecting](collecting.md) shows how to repair one.',
    `Of the ${defaults.length} sources that need no key and no consent, ${countAt('real')} have read a real reply or an excerpt of one, ` +
      `${countAt('partial')} real data in the same format, and ${countAt('none')} were written from documentation alone. ` +
      'A recording proves a format, and not that each series we ask for exists.',
    'Recordings belong to their publishers, and are not part of the project. The tests on them run where `WM_RECORDINGS` names a folder of them.',
    ...Object.entries(PROOF_HEADINGS).flatMap(([level, heading]) => [
      `## ${heading}`,
      table(
        ['Source', 'Proven against'],
        all
          .filter(({ proof }) => proof.level === level)
          .toSorted((a, b) => a.id.localeCompare(b.id, 'en'))
          .map(({ id, proof }) => [code(id), proof.note]),
      ),
    ]),
  ];
}

function leavesOf(command: Command, path: readonly string[] = []): { name: string; command: Command }[] {
  return command.commands.flatMap((child) => {
    const names = [...path, child.name()];
    return child.commands.length > 0 ? leavesOf(child, names) : [{ name: names.join(' '), command: child }];
  });
}

function meaningOf({ description, argChoices, defaultValue, defaultValueDescription }: Option): string {
  const fallback = defaultValueDescription ?? defaultValue;
  return sentences(
    description.replace(dataDirPath({}), "the system's per-user data folder").replaceAll('<', '&lt;'),
    argChoices && `(${codes(argChoices)})`,
    fallback !== undefined && fallback !== '' && `(default: ${fallback})`,
  );
}

function settingsPage(): string[] {
  const commands = leavesOf(buildProgram());
  const uses = commands.flatMap(({ name, command }) => command.options.map((option) => ({ name, option })));
  const settings = Map.groupBy(uses, ({ option }) =>
    JSON.stringify([code(option.flags), option.envVar ? code(option.envVar) : '', meaningOf(option)]),
  );
  return [
    '# Commands and settings',
    "A flag wins over its variable. Providers' keys are under [sources](sources.md). A command exits with 0, 1 if it failed, or 2 if it was typed wrongly.",
    '## Commands',
    table(
      ['Command', 'Does'],
      commands.map(({ name, command }) => [
        code(sentences(name, command.usage().replace('[options]', '').trim())),
        command.description(),
      ]),
    ),
    '## Settings',
    table(
      ['Flag', 'Variable', 'Sets', 'For'],
      [...settings].map(([cells, users]) => [
        ...JSON.parse(cells),
        users.length > commands.length / 2
          ? 'most commands'
          : codes(distinct(users.map(({ name }) => name.split(' ')[0] ?? ''))),
      ]),
    ),
  ];
}

const PAGES = {
  'reference/tools': toolsPage,
  'reference/routes': routesPage,
  'reference/sources': sourcesPage,
  'reference/settings': settingsPage,
  'real-replies': realRepliesPage,
};

for (const [name, blocksOf] of Object.entries(PAGES)) {
  const file = Bun.file(join(import.meta.dir, `../docs/${name}.md`));
  const text = `${['<!-- Written by `npm run reference`. -->', ...blocksOf()].join('\n\n')}\n`;
  if (!process.argv.includes('--check')) await file.write(text);
  else if ((await file.text()) !== text) throw new Error(`docs/${name}.md is out of date: npm run reference`);
}
