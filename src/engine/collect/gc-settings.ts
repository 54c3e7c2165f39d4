/**
 * Left alone, the runtime lets garbage grow to two or three times what is held. With these it collects the young objects
 * after every 8 MB, and all of them once the old have grown by a fifth. It reads them only when it starts.
 */
export const GC_SETTINGS = {
  BUN_JSC_gcMaxHeapSize: '8000000',
  // The first is for machines of under 16 GB, and the second for the rest.
  BUN_JSC_smallHeapGrowthFactor: '1.3',
  BUN_JSC_heapGrowthMaxIncrease: '0.3',
  // At the default of a third, every collection would then be a full one.
  BUN_JSC_minEdenToOldGenerationRatio: '0.2',
  // Under this size it makes no full collection. A busy process with little data would make ten a second.
  BUN_JSC_largeHeapSize: '64000000',
};

/** For a process that keeps nobody waiting. It works without a pause, so it must free at once what an idle one would. */
export const BATCH_GC_SETTINGS = {
  ...GC_SETTINGS,
  // The runtime's default.
  BUN_JSC_largeHeapSize: '8388608',
  BUN_JSC_useConcurrentGC: '0',
  BUN_JSC_numberOfGCMarkers: '1',
  BUN_JSC_sweepSynchronously: '1',
  MIMALLOC_PURGE_DELAY: '0',
  // The model's runtime has the system's allocator.
  MALLOC_MMAP_THRESHOLD_: '131072',
};

/** Collecting the young takes a server 1.5 ms however little it frees. At 8 MB, that is a tenth of a busy one's time. */
const SERVER_GC_SETTINGS = { ...GC_SETTINGS, BUN_JSC_gcMaxHeapSize: '32000000' };

const BY_COMMAND = new Map<string, Record<string, string>>([
  ['serve', SERVER_GC_SETTINGS],
  ['ingest', BATCH_GC_SETTINGS],
  ['collect', BATCH_GC_SETTINGS],
]);

/** As a shell gives for `<(zcat file)`. A restart would close it. */
const OPEN_DESCRIPTOR = /\/(dev|proc\/self)\/fd\//;

/** Starts the executable again, in the same process, with the settings that suit its command. Windows cannot. */
export function restartWithGcSettings(args: readonly string[]): void {
  const settings = BY_COMMAND.get(args[0] ?? '');
  if (!settings || process.env.BUN_JSC_gcMaxHeapSize || !Bun.isStandaloneExecutable || process.platform === 'win32')
    return;
  if (args.some((arg) => OPEN_DESCRIPTOR.test(arg))) return;
  try {
    process.execve?.(process.execPath, [process.argv0, ...args], { ...settings, ...process.env });
  } catch {
    // A sandbox may forbid it. The command then only takes more memory.
  }
}
