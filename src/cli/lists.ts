import type { Command } from 'commander';
import { catalogue } from '../app/catalogue.ts';
import type { OperatorList } from '../core/dataset/operator-list.ts';
import { RowReader } from '../core/dataset/rows.ts';
import { SetupError } from '../core/errors.ts';
import { makeDue } from '../engine/collect/schedule.ts';
import { counted, didYouMean, formatCount, quote } from '../lib/text/text.ts';
import type { DataStore } from '../store/data-store.ts';
import { readDocument } from './files.ts';
import { openDataDir } from './open.ts';
import { type DataOptions, dataOption, jsonOption } from './options.ts';
import { printList, printNotice, printResult } from './output.ts';

const MAX_FILE_MIB = 4;

/** One transaction, so that a refused change leaves the list as it was. */
function edit(list: OperatorList, options: DataOptions, change: (store: DataStore) => void): void {
  using dataDir = openDataDir(options);
  const { data } = dataDir;
  const count = data.write(() => {
    change(data);
    const { length } = data.list(list);
    if (length > list.maxItems) {
      throw new SetupError(
        `That would make ${formatCount(length)} ${list.name}, and the limit is ${formatCount(list.maxItems)}. Nothing was changed.`,
      );
    }
    for (const source of catalogue.sources.filter(({ lists }) => lists?.includes(list))) {
      makeDue(data, source, Date.now());
    }
    return length;
  });
  printResult(`The list of ${list.name} now has ${formatCount(count)}.`);
}

function addListCommand(program: Command, list: OperatorList): void {
  const group = program.command(list.name).description(list.description);
  const command = (name: string, description: string): Command =>
    group.command(name).description(description).addOption(dataOption());

  command('list', `show the ${list.name}`)
    .addOption(jsonOption())
    .action((options: DataOptions) => {
      using dataDir = openDataDir(options);
      const rows = dataDir.data.list(list).map((item) => ({ id: list.idOf(item), ...(item as object) }));
      printList(rows, options.json, `There are no ${list.name}.`);
    });

  command('add', 'add one, or replace the one with its id')
    .argument('<words...>', list.usage)
    .action((words: string[], options: DataOptions) => {
      const item = list.fromWords(words);
      edit(list, options, (store) => store.listEdits.add(list, item));
    });

  command('remove', 'remove some')
    .argument('<ids...>', `as \`${list.name} list\` shows them`)
    .action((typed: string[], options: DataOptions) =>
      edit(list, options, (store) => {
        const ids = store.list(list).map((item) => list.idOf(item));
        for (const text of typed) {
          const id =
            ids.find((known) => known === text) ?? ids.find((known) => known.toLowerCase() === text.toLowerCase());
          if (!id) throw new SetupError(`${quote(text)} is not among the ${list.name}.${didYouMean(text, ids)}`);
          store.listEdits.remove(list, id);
        }
      }),
    );

  command('reset', 'go back to the defaults').action((options: DataOptions) =>
    edit(list, options, (store) => store.listEdits.reset(list)),
  );

  if (!list.fromFile) return;
  command('import', 'add what a file lists, and name its bad rows')
    .argument('<file>')
    .action((path: string, options: DataOptions) => {
      const rows = new RowReader(Date.now());
      const items = list.fromFile?.(readDocument(path, MAX_FILE_MIB), rows) ?? [];
      for (const { description } of rows.skipped) printNotice(`Left out ${description}.`);
      if (items.length === 0) throw new SetupError(`${path} has none that can be added. Nothing was changed.`);
      if (rows.skippedCount > 0) printNotice(`Left out ${counted(rows.skippedCount, 'row')} in all.`);
      edit(list, options, (store) => {
        for (const item of items) store.listEdits.add(list, item);
      });
    });
}

export function addLists(program: Command): void {
  for (const list of catalogue.lists) addListCommand(program, list);
}
