import type { Command } from 'commander';
import { didYouMean } from '../lib/text/text.ts';
import { printNotice } from './output.ts';

/** Secrets that have no flag, and what the manual has clients and tests set. */
const WITHOUT_FLAG = ['WM_LLM_KEY', 'WM_EMBEDDINGS_KEY', 'WM_KEY', 'WM_RECORDINGS'];

function variablesOf(command: Command): string[] {
  return [...command.options.flatMap(({ envVar }) => envVar ?? []), ...command.commands.flatMap(variablesOf)];
}

/** A misspelt WM_OFLINE would otherwise be ignored in silence. One environment serves every command, so all of theirs count. */
export function warnOfUnknownVariables(program: Command): void {
  const known = [...new Set([...variablesOf(program), ...WITHOUT_FLAG])];
  for (const name of Object.keys(process.env)) {
    if (/^WM_/i.test(name) && !known.includes(name))
      printNotice(`warning: ${name} is not a setting, and is ignored.${didYouMean(name, known)}`);
  }
}
