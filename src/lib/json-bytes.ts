import { isObject } from './collections.ts';

const ROWS_AT_ONCE = 1000;
const MOST_ESCAPED_SHARE = 0.005;

const isLong = (value: unknown): value is unknown[] => Array.isArray(value) && value.length > ROWS_AT_ONCE;

function* piecesOf(value: unknown): Generator<string> {
  if (isLong(value)) {
    for (let at = 0; at < value.length; at += ROWS_AT_ONCE) {
      yield at === 0 ? '[' : ',';
      yield JSON.stringify(value.slice(at, at + ROWS_AT_ONCE)).slice(1, -1);
    }
    yield ']';
  } else if (isObject(value) && Object.values(value).some(isLong)) {
    const fields = Object.entries(value).filter(([, field]) => field !== undefined);
    for (const [at, [name, field]] of fields.entries()) {
      yield `${at === 0 ? '{' : ','}${JSON.stringify(name)}:`;
      yield* piecesOf(field);
    }
    yield '}';
  } else yield JSON.stringify(value);
}

/** What `JSON.stringify` gives for plain data, in UTF-8. The text of a long list would take several times the memory. */
export function jsonBytes(data: unknown): Uint8Array {
  const bytes = new Bun.ArrayBufferSink();
  for (const piece of piecesOf(data)) bytes.write(piece);
  return new Uint8Array(bytes.end() as ArrayBuffer);
}

function asEscapes(utf8: string): string {
  const text = Buffer.from(utf8, 'latin1').toString();
  let escapes = '';
  for (let at = 0; at < text.length; at++) escapes += `\\u${text.charCodeAt(at).toString(16).padStart(4, '0')}`;
  return escapes;
}

/** Escaping a text that is mostly in another script would take many times as long as parsing it. */
function hasFewBeyondAscii(bytes: Uint8Array): boolean {
  let allowed = bytes.length * MOST_ESCAPED_SHARE;
  for (let at = 0; at < bytes.length && allowed >= 0; at++) allowed -= (bytes[at] as number) >> 7;
  return allowed >= 0;
}

/**
 * Reads what `jsonBytes` wrote. One character beyond Latin-1 anywhere in a text would have the runtime keep every
 * string from it at two bytes a character. Read as escapes, a few such characters widen only their own strings.
 */
export function fromJsonBytes(bytes: Buffer): unknown {
  return JSON.parse(
    hasFewBeyondAscii(bytes) ? bytes.toString('latin1').replace(/[\x80-\xff]+/g, asEscapes) : bytes.toString(),
  );
}
