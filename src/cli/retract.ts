import type { Command } from 'commander';
import { catalogue } from '../catalogue.ts';
import { SetupError } from '../core/errors.ts';
import { quote } from '../lib/text.ts';
import { dropsRetracted } from '../store/without-retracted.ts';
import { openFolder } from './open.ts';
import { type DataOptions, dataOption } from './options.ts';
import { printNotice, printResult } from './output.ts';

export function addRetract(program: Command): void {
  program
    .command('retract')
    .description('take a record out of the history for good; collecting it again does not bring it back')
    .argument('<record>', 'its id, as get_changes or search_intel_history gives it')
    .addOption(dataOption())
    .action((typed: string, options: DataOptions) => {
      using folder = openFolder(options);
      const { ledger } = folder.data;
      const id = typed.trim();
      const [dataset = '', ...key] = id.split(':');
      const record = ledger.head(dataset, id)?.record;
      if (!record) {
        if (ledger.retractedKeys(dataset).has(key.join(':'))) return printResult(`${id} was already retracted.`);
        throw new SetupError(
          `There is no record ${quote(id)}. Give a whole id from get_changes or search_intel_history.`,
        );
      }
      folder.data.write(() => ledger.retract(id, Date.now()));
      printResult(`Retracted ${id}: ${record.title}`);
      const author = catalogue.datasets.find((candidate) => candidate.id === dataset);
      if (!author || dropsRetracted(author)) return;
      const reason = author.kind === 'source' ? 'an official list is served whole' : 'it is worked out from other data';
      printNotice(`It has left only the history. Tools that read ${dataset} still show it, because ${reason}.`);
    });
}
