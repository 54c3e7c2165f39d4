import { ProviderError } from '../errors.ts';
import type { Document } from './document.ts';

/** For a source whose documents fail alone: what `read` makes of each one that it can read. If it can read none, the first failure is the run's. */
export function readParts<T>(documents: readonly Document[], read: (document: Document) => T): T[] {
  const failures: ProviderError[] = [];
  const parts = documents.flatMap((document) => {
    try {
      return [read(document)];
    } catch (error) {
      if (!(error instanceof ProviderError)) throw error;
      failures.push(error);
      return [];
    }
  });
  if (parts.length === 0 && failures[0]) throw failures[0];
  return parts;
}

const NAMES_SHOWN = 10;

export interface PartRules<T> {
  /** The keys of a whole run. */
  readonly wanted: readonly string[];
  readonly previous: Readonly<Record<string, T>> | undefined;
  /** A bad file from the operator refuses the run, where a bad reply costs only its part. */
  readonly byHand: boolean;
  /** Undefined for a reply that is sound but holds nothing. */
  read(document: Document): readonly [key: string, part: NoInfer<T>] | undefined;
}

/** For a source with one reply for each series or symbol. A part that did not arrive keeps its stored value, and is named. */
export function gatherParts<T>(
  documents: readonly Document[],
  { wanted, previous = {}, byHand, read }: PartRules<T>,
): { data: Record<string, T>; missing: string | undefined } {
  const arrived = new Map(
    (byHand ? documents.map(read) : readParts(documents, read)).filter((entry) => entry !== undefined),
  );
  if (arrived.size === 0) throw new ProviderError(`${documents[0]?.name}: it holds no values for this source.`);

  const absent = wanted.filter((key) => !arrived.has(key));
  const kept = Object.entries(previous).filter(([key]) => absent.includes(key));
  const more = absent.length > NAMES_SHOWN ? ` and ${absent.length - NAMES_SHOWN} more` : '';
  const missing = `Not updated: ${absent.slice(0, NAMES_SHOWN).join(', ')}${more}.`;
  return { data: Object.fromEntries([...kept, ...arrived]), missing: absent.length > 0 ? missing : undefined };
}

/** The replies that arrived, asked for in turn so that they do not queue at the provider client. */
export async function inTurn<T>(
  items: readonly T[],
  download: (item: T) => Promise<Document | undefined>,
): Promise<Document[]> {
  const documents: Document[] = [];
  for (const item of items) {
    const document = await download(item);
    if (document) documents.push(document);
  }
  return documents;
}
