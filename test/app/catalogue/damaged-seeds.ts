import { read, utils, write } from '@e965/xlsx';
import { unzipSync, zipSync } from 'fflate';
import Papa from 'papaparse';

/** One seed with one of its rows spoiled. */
export interface Damage {
  readonly label: string;
  /** A null or a blank, as opposed to a value that a parser may rightly take for a row that it does not want. */
  readonly isAbsence: boolean;
  readonly bytes: Uint8Array;
}

export interface DamagedSeed {
  /** The seed without that row, which is the most that the damage may cost. */
  readonly withoutRow: Uint8Array;
  readonly damages: readonly Damage[];
}

type Container = Record<string, unknown>;
type Path = readonly string[];

const isContainer = (value: unknown): value is Container => typeof value === 'object' && value !== null;
const encode = (text: string): Uint8Array => Buffer.from(text);
const middleOf = <T>(items: readonly T[]): T => items[Math.floor(items.length / 2)] as T;

/** The same value in the year 2099, if it looks like a date. */
function inFuture(value: unknown): unknown {
  if (typeof value === 'number' && value > 1e9 && value < 2e9) return 4_070_908_800;
  if (typeof value === 'number' && value > 1e12 && value < 2e12) return 4_070_908_800_000;
  const text = String(value).replace(/(?<![\d.])202\d(?=$|\D|\d{4}(\d{6})?(\D|$))/, '2099');
  if (text === String(value)) return undefined;
  return typeof value === 'number' ? Number(text) : text;
}

function replacements(value: unknown, absences: readonly unknown[]): { value: unknown; isAbsence: boolean }[] {
  const others = ['Unheard-of', isContainer(value) ? undefined : inFuture(value)].filter((one) => one !== undefined);
  return [
    ...absences.map((absence) => ({ value: absence, isAbsence: true })),
    ...others.map((other) => ({ value: other, isAbsence: false })),
  ].filter((replacement) => replacement.value !== value);
}

/** Every path below a value. Of a list, only the first three members are entered. */
function pathsIn(value: unknown, path: Path): Path[] {
  if (!isContainer(value)) return [];
  const keys = Array.isArray(value) ? Object.keys(value).slice(0, 3) : Object.keys(value);
  return keys.flatMap((key) => [[...path, key], ...pathsIn(value[key], [...path, key])]);
}

const valueAt = (root: unknown, path: Path): unknown => path.reduce((inner, key) => (inner as Container)[key], root);

/** The lists, and the objects keyed by number, with at least two members. */
function listsIn(value: unknown, path: Path = []): Path[] {
  if (!isContainer(value)) return [];
  const keys = Object.keys(value);
  const isList = keys.length >= 2 && keys.every((key) => /^[\d:]+$/.test(key));
  return isList ? [path] : keys.flatMap((key) => listsIn(value[key], [...path, key]));
}

function damageJson(text: string, rowsAt: readonly string[] | undefined): DamagedSeed {
  const root: unknown = JSON.parse(text);
  const sizeOf = (path: Path): number => JSON.stringify(valueAt(root, path)).length;
  const lengthOf = (path: Path): number => Object.keys(valueAt(root, path) as Container).length;
  const found = listsIn(root);
  const [largest] = found.toSorted((a, b) => sizeOf(b) - sizeOf(a));
  // Where the values come in columns, a row is one place in every list of that length.
  const isColumn = (path: Path): boolean => !Object.values(valueAt(root, path) as Container).some(isContainer);
  const columns =
    largest && isColumn(largest) ? found.filter((path) => lengthOf(path) === lengthOf(largest)) : undefined;
  const lists = rowsAt?.map((pointer) => pointer.split('/').slice(1)) ?? columns ?? (largest ? [largest] : []);
  if (lists.length === 0 && !rowsAt) throw new Error('No list of rows was found.');

  const changed = (change: (copy: unknown) => void): Uint8Array => {
    const copy = structuredClone(root);
    change(copy);
    return encode(JSON.stringify(copy));
  };
  const rowPaths =
    lists.length > 0
      ? lists.map((list) => [...list, middleOf(Object.keys(valueAt(root, list) as Container))])
      : Object.keys(root as Container).map((field) => [field]);
  const parentOf = (copy: unknown, path: Path): Container => valueAt(copy, path.slice(0, -1)) as Container;
  return {
    withoutRow: changed((copy) => {
      for (const path of rowPaths) {
        const [list, key = ''] = [parentOf(copy, path), path.at(-1)];
        if (Array.isArray(list)) list.splice(Number(key), 1);
        else delete list[key];
      }
    }),
    damages: rowPaths
      .flatMap((path) => [path, ...pathsIn(valueAt(root, path), path)])
      .flatMap((path) =>
        replacements(valueAt(root, path), [null, '']).map(({ value, isAbsence }) => ({
          label: `/${path.join('/')} = ${JSON.stringify(value)}`,
          isAbsence,
          bytes: changed((copy) => Reflect.set(parentOf(copy, path), path.at(-1) ?? '', value)),
        })),
      ),
  };
}

/** `values` are the places in `row` to spoil, each with its start and its text. */
function damageSpans(before: string, row: string, after: string, values: [at: number, text: string][]): DamagedSeed {
  return {
    withoutRow: encode(before + after),
    damages: values.flatMap(([at, text]) =>
      replacements(text, ['']).map(({ value, isAbsence }) => ({
        label: `${JSON.stringify(row.slice(Math.max(0, at - 30), at + text.length).slice(0, 60))} = "${value}"`,
        isAbsence,
        bytes: encode(before + row.slice(0, at) + value + row.slice(at + text.length) + after),
      })),
    ),
  };
}

/** By default, the row is the element that repeats and takes the most room. */
function damageXml(text: string, rowsAt: readonly string[] | undefined): DamagedSeed {
  const elementsOf = (name: string): RegExpExecArray[] => [
    ...text.matchAll(new RegExp(`<${name}(?:\\s[^>]*)?/>|<${name}[\\s>][^]*?</${name}>`, 'g')),
  ];
  const names = rowsAt ?? [...new Set(text.match(/(?<=<)[A-Za-z][\w:.-]*/g))];
  const [elements] = names
    .map(elementsOf)
    .filter(({ length }) => length >= (rowsAt ? 1 : 2))
    .toSorted((a, b) => b.join('').length - a.join('').length);
  if (!elements) throw new Error('No element repeats.');
  const { 0: row, index } = middleOf(elements);
  const values = row.matchAll(/(?<=<!\[CDATA\[).*?(?=]]>)|(?<=\w>)[^<>]*[^<>\s][^<>]*(?=<\/)|(?<=\w=")[^"]+(?=")/gs);
  const spans = [...values].map(({ 0: value, index: at }): [number, string] => [at, value]);
  return damageSpans(text.slice(0, index), row, text.slice(index + row.length), spans);
}

/** A row is a line, of separated or spaced values. */
function damageLines(text: string): DamagedSeed {
  const lines = [...text.matchAll(/^[^#\r\n].*\r?\n?/gm)].filter(
    ([line]) => /\d/.test(line) && line.split('"').length % 2,
  );
  if (lines.length === 0) throw new Error('No line of values was found.');
  const { 0: row, index } = middleOf(lines);
  const [before, after] = [text.slice(0, index), text.slice(index + row.length)];
  if (row.startsWith('{')) {
    const { damages } = damageJson(`[${row},${row}]`, ['']);
    const lineOf = (bytes: Uint8Array): string => JSON.stringify(JSON.parse(Buffer.from(bytes).toString())[1]);
    return {
      withoutRow: encode(before + after),
      damages: damages.map((damage) => ({ ...damage, bytes: encode(`${before}${lineOf(damage.bytes)}\n${after}`) })),
    };
  }
  const { meta, errors } = Papa.parse(row.trim(), { delimitersToGuess: ['\t', ',', ';', '|'] });
  const cell = errors.length > 0 ? /\S+/g : new RegExp(`"(?:[^"]|"")*"|[^${meta.delimiter}\\r\\n]+`, 'g');
  const spans = [...row.matchAll(cell)].map(({ 0: value, index: at }): [number, string] => [at, value]);
  return damageSpans(before, row, after, spans);
}

/** In a workbook, the rows are those of its largest sheet. */
function damageArchive(bytes: Uint8Array): DamagedSeed {
  const files = unzipSync(bytes);
  const sheets = Object.entries(files).filter(([name]) => name.startsWith('xl/worksheets/'));
  const candidates = sheets.length > 0 ? sheets : Object.entries(files);
  const [[name, inner] = ['', new Uint8Array()]] = candidates.toSorted(([, a], [, b]) => b.length - a.length);
  const { withoutRow, damages } = damageSeed(inner, sheets.length > 0 ? ['row'] : undefined);
  const zipped = (content: Uint8Array): Uint8Array => zipSync({ ...files, [name]: content }, { level: 0 });
  const values = damages.filter(({ label }) => sheets.length === 0 || /<[vt]>[^<]*" = /.test(label));
  // A cell that holds a word says so, or the workbook itself would be broken.
  const typed = (content: Uint8Array): Uint8Array =>
    sheets.length > 0
      ? encode(
          Buffer.from(content)
            .toString()
            .replace(/(<c r="\w+")[^>]*>(?=<v>Unheard-of)/, '$1 t="str">'),
        )
      : content;
  return {
    withoutRow: zipped(withoutRow),
    damages: values.map((one) => ({ ...one, bytes: zipped(typed(one.bytes)) })),
  };
}

/** In a workbook of the old binary format, the rows are those of its last sheet. */
function damageXls(bytes: Uint8Array): DamagedSeed {
  const book = read(bytes);
  const name = book.SheetNames.at(-1) ?? '';
  const { withoutRow, damages } = damageJson(
    JSON.stringify(utils.sheet_to_json(book.Sheets[name] ?? {}, { header: 1 })),
    [''],
  );
  const saved = (json: Uint8Array): Uint8Array => {
    const sheet = utils.aoa_to_sheet(JSON.parse(Buffer.from(json).toString()).map((row: unknown) => [row].flat()));
    return write({ ...book, Sheets: { ...book.Sheets, [name]: sheet } }, { type: 'buffer', bookType: 'biff8' });
  };
  return { withoutRow: saved(withoutRow), damages: damages.map((one) => ({ ...one, bytes: saved(one.bytes) })) };
}

/**
 * Spoils each field of one row in turn: with a null, a blank, a word that no list of values has, and a future date.
 * `rowsAt` names the lists of a JSON file by pointer, or the element of an XML file, where the guess would be wrong.
 * It is empty for a JSON reply that is itself one row.
 */
export function damageSeed(bytes: Uint8Array, rowsAt?: readonly string[]): DamagedSeed {
  const text = new TextDecoder(bytes[0] === 0xfe ? 'utf-16be' : bytes[0] === 0xff ? 'utf-16' : 'utf-8').decode(bytes);
  if (bytes[0] === 0xd0 && bytes[1] === 0xcf) return damageXls(bytes);
  if (text.startsWith('PK')) return damageArchive(bytes);
  if (/^\s*</.test(text)) return damageXml(text, rowsAt);
  return /^\s*[[{]/.test(text) && !/}\r?\n{/.test(text) ? damageJson(text, rowsAt) : damageLines(text);
}
