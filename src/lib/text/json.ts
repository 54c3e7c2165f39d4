/** Far more than any real message has. Writing out a value again takes time that grows with the square of its depth. */
const MAX_DEPTH = 64;

function isShallow(value: unknown, depthLeft: number): boolean {
  if (typeof value !== 'object' || value === null) return true;
  if (depthLeft === 0) return false;
  if (Array.isArray(value)) return value.every((inner) => isShallow(inner, depthLeft - 1));
  for (const key in value) if (!isShallow(value[key as keyof object], depthLeft - 1)) return false;
  return true;
}

/** Undefined where the text is not JSON, or is nested too deeply. */
export function parseJson(text: string): unknown {
  try {
    const value: unknown = JSON.parse(text);
    return isShallow(value, MAX_DEPTH) ? value : undefined;
  } catch {
    return undefined;
  }
}
