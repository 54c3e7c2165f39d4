type Write = (fields: object, message: string) => void;

export interface Log {
  readonly debug: Write;
  readonly info: Write;
  readonly warn: Write;
  readonly error: Write;
}

const drop: Write = () => undefined;

export const SILENT: Log = { debug: drop, info: drop, warn: drop, error: drop };
