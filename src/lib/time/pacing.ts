const TURN_MS = 5;

/** For long work on the server's thread: await the result between small steps, and other requests get their turn. */
export function pacer(): () => Promise<void> | undefined {
  let since = performance.now();
  return () => {
    if (performance.now() - since < TURN_MS) return undefined;
    return new Promise((resume) =>
      setImmediate(() => {
        since = performance.now();
        resume();
      }),
    );
  };
}

export const nextTurn = (): Promise<void> => new Promise((resume) => setImmediate(resume));

/** Each piece of work starts when the one before it has ended, and other requests have had a turn. */
export function oneAtATime(): <T>(work: () => Promise<T>) => Promise<T> {
  let last: Promise<unknown> = Promise.resolve();
  return (work) => {
    const result = last.then(work);
    last = Promise.allSettled([result]).then(nextTurn);
    return result;
  };
}
