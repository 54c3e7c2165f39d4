import { Type } from '@sinclair/typebox';
import { defineSource, type Source } from '../../../core/dataset.ts';
import { readXml, soleDocument, unreadable } from '../../../core/document.ts';
import type { Provider, ProviderKeys } from '../../../core/provider.ts';
import { distinct } from '../../../lib/collections.ts';
import { countryCode } from '../../../lib/countries.ts';
import { sha256 } from '../../../lib/hash.ts';
import { DAY, HOUR, MINUTE } from '../../../lib/time.ts';
import { type ListEntry, SanctionsList, unlessEmpty } from '../entry.ts';
import { recordOfEntry } from '../records.ts';

/** An entry as a file has it: with repeats, and with countries by name or code. */
export interface EntryDraft extends Pick<ListEntry, 'id' | 'programs' | 'countries' | 'imo' | 'listedAt'> {
  readonly type: ListEntry['type'] | undefined;
  /** The main one first. */
  readonly names: readonly string[];
  readonly weakNames: readonly string[];
  readonly nationalities: readonly string[];
  readonly birthDates: readonly (string | undefined)[];
  readonly identifiers: readonly string[];
  readonly flag?: string;
}

interface XmlList {
  readonly provider: Provider;
  readonly title: string;
  readonly file: string;
  readonly root: string;
  readonly minRows: number;
  readonly maxContentAge: number;
  url(keys: ProviderKeys): string;
  issuedAt(root: unknown): number | undefined;
  drafts(root: unknown): EntryDraft[];
}

function toEntry(draft: EntryDraft): ListEntry | undefined {
  const { id, type, imo, listedAt } = draft;
  const [name = draft.weakNames[0], ...aliases] = distinct(draft.names);
  if (!id || !name || !type) return undefined;
  return {
    id,
    name,
    type,
    programs: distinct(draft.programs),
    countries: distinct(draft.countries.map(countryCode)),
    aliases,
    weakAliases: unlessEmpty(distinct(draft.weakNames).filter((weak) => weak !== name && !aliases.includes(weak))),
    nationalities: unlessEmpty(distinct(draft.nationalities.map(countryCode))),
    birthDates: unlessEmpty(distinct(draft.birthDates)),
    identifiers: unlessEmpty(distinct(draft.identifiers)),
    flag: draft.flag ? countryCode(draft.flag) : undefined,
    imo,
    listedAt,
  };
}

/** A list that is published whole, as one XML file. */
export function defineXmlList(list: XmlList): Source<SanctionsList> {
  const File = Type.Object({ [list.root]: Type.Object({}) });
  return defineSource({
    id: list.provider.id,
    provider: list.provider,
    domain: 'sanctions',
    schema: SanctionsList,
    isLarge: true,
    every: 12 * HOUR,
    maxFetchAge: DAY,
    maxContentAge: list.maxContentAge,
    health: { minRows: list.minRows, maxShrink: 0.1 },
    register: true,
    fetch: async ({ download, keys }) => [
      await download({ name: list.file, url: list.url(keys), maxBytes: 128 * 1024 * 1024, timeoutMs: 5 * MINUTE }),
    ],
    parse(documents) {
      const document = soleDocument(documents);
      const root = readXml(document, File)[list.root];
      const issuedAt = list.issuedAt(root);
      if (issuedAt === undefined) throw unreadable(document, 'it has no date of issue.');
      const entries = list.drafts(root).map((draft, at) => {
        const entry = toEntry(draft);
        if (entry) return entry;
        // To pass over it would declare it delisted.
        throw unreadable(document, `entry ${draft.id || at + 1} lacks an id, a name or a known type.`);
      });
      // Of the entries, because a file may be issued again with only its date changed.
      return { data: { entries, digest: sha256(JSON.stringify(entries)), issuedAt }, observedAt: issuedAt };
    },
    countRows: ({ entries }) => entries.length,
    records: ({ entries }) => entries.map((entry) => recordOfEntry(list.title, entry)),
  });
}
