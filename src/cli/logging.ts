import type { Option } from 'commander';
import pino from 'pino';
import type { Log } from '../core/ports/log.ts';
import { memoisedLast } from '../lib/memo.ts';
import { toIso } from '../lib/time/time.ts';
import { setting } from './options.ts';

export function logLevelOption(): Option {
  return setting('--log-level <level>', 'the least that is logged')
    .choices(['debug', 'info', 'warn', 'error', 'silent'])
    .default('info');
}

const FLUSH_AFTER_MS = 20;
/** Half of what a pipe holds. A write that does not fit would wait for the reader, and every request with it. */
const FLUSH_AT_CHARACTERS = 32_000;

/** Lines that come together are written together, which spares a busy server a system call a request. */
function inBatches(destination: pino.DestinationStream): pino.DestinationStream {
  let waiting = '';
  function flush(): void {
    if (waiting) destination.write(waiting);
    waiting = '';
  }
  const timer = setTimeout(flush, FLUSH_AFTER_MS).unref();
  process.on('exit', flush);
  return {
    write(line) {
      if (!waiting) timer.refresh();
      waiting += line;
      if (waiting.length >= FLUSH_AT_CHARACTERS) flush();
    },
  };
}

/** One line of JSON an event, on stderr. */
export function openLog(level: string): Log {
  const lines = inBatches(pino.destination({ fd: 2, sync: true }));
  const log = pino(
    { level, base: null, timestamp: pino.stdTimeFunctions.isoTime, formatters: { level: (name) => ({ level: name }) } },
    lines,
  );
  const startAt = memoisedLast((time: number) => `{"level":"info","time":"${toIso(time)}",`);
  const endWith = memoisedLast((message: string) => `"msg":${JSON.stringify(message)}}\n`);
  // Each request writes one of these, and none holds an error. pino serialises field by field, at six times the cost.
  function info(fields: object, message: string): void {
    const members = JSON.stringify(fields).slice(1, -1);
    lines.write(`${startAt(Date.now())}${members}${members && ','}${endWith(message)}`);
  }
  return log.isLevelEnabled('info') ? Object.assign(log, { info }) : log;
}
