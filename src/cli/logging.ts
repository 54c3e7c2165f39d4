import type { Option } from 'commander';
import pino from 'pino';
import type { Log } from '../core/ports/log.ts';
import { setting } from './options.ts';

export function logLevelOption(): Option {
  return setting('--log-level <level>', 'the least that is logged')
    .choices(['debug', 'info', 'warn', 'error', 'silent'])
    .default('info');
}

const FLUSH_AFTER_MS = 20;

/** Lines that come together are written together, which spares a busy server a system call a request. */
function inBatches(destination: pino.DestinationStream): pino.DestinationStream {
  const waiting: string[] = [];
  function flush(): void {
    if (waiting.length > 0) destination.write(waiting.splice(0).join(''));
  }
  process.on('exit', flush);
  return {
    write(line) {
      if (waiting.push(line) === 1) setTimeout(flush, FLUSH_AFTER_MS).unref();
    },
  };
}

/** One line of JSON an event, on stderr. */
export function openLog(level: string): Log {
  return pino(
    { level, base: null, timestamp: pino.stdTimeFunctions.isoTime, formatters: { level: (name) => ({ level: name }) } },
    inBatches(pino.destination({ fd: 2, sync: true })),
  );
}
