/** One line of `doctor`. */
export interface Finding {
  readonly subject: string;
  /** `off` is the operator's choice, and only `problem` makes `doctor` fail. */
  readonly verdict: 'ok' | 'off' | 'warning' | 'problem';
  /** What was found, and what to do about it. */
  readonly text: string;
}

export const about =
  (subject: string) =>
  (verdict: Finding['verdict'], text: string): Finding => ({ subject, verdict, text });
