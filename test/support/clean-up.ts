interface CleanUp {
  readonly run: () => unknown;
  /** The test file that it ends with, if any. */
  readonly file?: string;
}

let cleanUps: CleanUp[] = [];

/** Runs after the last test, in reverse order. */
export function onCleanUp(run: () => unknown): void {
  cleanUps.push({ run });
}

/** For what would go on working, such as a server or a tab, and so slow the files that follow. */
export function onFileEnd(run: () => unknown): void {
  cleanUps.push({ run, file: Bun.main });
}

export async function runCleanUps(isDue: (cleanUp: CleanUp) => boolean = () => true): Promise<void> {
  const due = cleanUps.filter(isDue);
  cleanUps = cleanUps.filter((cleanUp) => !isDue(cleanUp));
  for (const { run } of due.reverse()) await run();
}

/** A preloaded script has no hook for the end of a file, but `Bun.main` is the file that is running. */
export const cleanUpEarlierFiles = (): Promise<void> => runCleanUps(({ file = Bun.main }) => file !== Bun.main);
