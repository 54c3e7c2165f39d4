import { WORKER_ARGUMENT } from './engine/collect/worker-process.ts';
import { MEMORY_WORKER_ARGUMENT } from './engine/search/history-process.ts';

const args = process.argv.slice(2);
if (args[0] === WORKER_ARGUMENT) await (await import('./app/jobs/collect-worker.ts')).runWorker();
else if (args[0] === MEMORY_WORKER_ARGUMENT) (await import('./app/jobs/history-worker.ts')).runMemoryWorker();
else process.exitCode = await (await import('./cli/program.ts')).runCommand(args);
