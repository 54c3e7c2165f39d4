import { statSync } from 'node:fs';
import bytes from 'bytes';
import { type Command, InvalidArgumentError } from 'commander';
import { DAY, MINUTE } from '../lib/time/time.ts';
import type { BackupPlan } from '../store/backup/rotation.ts';
import { openExistingDataDir } from './open.ts';
import { type DataOptions, dataDirPath, dataOption, setting } from './options.ts';
import { printNotice, printResult } from './output.ts';
import { maxSizeOption, readDuration } from './quantities.ts';

export interface BackupOptions {
  readonly backupDir?: string;
  readonly backupEvery: number;
  readonly backupKeep: number;
}

function readKeep(text: string): number {
  if (!/^[1-9]\d{0,5}$/.test(text)) throw new InvalidArgumentError('Give a whole number from 1.');
  return Number(text);
}

export function addBackupOptions(command: Command): Command {
  return command
    .optionsGroup('Backups:')
    .addOption(
      setting(
        '--backup-dir <dir>',
        'write worldmonitor-TIME.tar.zst backups to this folder, which no other server may use',
      ),
    )
    .addOption(setting('--backup-every <time>', 'how often').argParser(readDuration).default(DAY, '24h'))
    .addOption(
      setting('--backup-keep <n>', 'how many to keep; the oldest go once a new one is whole, and other files stay')
        .argParser(readKeep)
        .default(7),
    );
}

export function backupPlan({ backupDir, backupEvery, backupKeep }: BackupOptions): BackupPlan | undefined {
  return backupDir ? { folder: backupDir, everyMs: Math.max(backupEvery, MINUTE), keep: backupKeep } : undefined;
}

export function addBackup(program: Command): void {
  program
    .command('backup')
    .description('write all data and accounts to one .tar.zst file; a server may be running')
    .argument('<file>')
    .addOption(dataOption())
    .action(async (file: string, options: DataOptions) => {
      using dataDir = openExistingDataDir(options);
      printNotice('Copying and compressing...');
      await (await import('../store/backup/backup.ts')).writeBackup(dataDir.path, file);
      await dataDir.data.writeWhenFree(() => dataDir.data.setFact('backed-up-at', String(Date.now())));
      printResult(
        `Wrote ${file}, ${bytes(statSync(file).size)}. It holds accounts and the export key: keep it private.`,
      );
    });

  program
    .command('restore')
    .description('check a backup, and put it in a data folder that is not in use')
    .argument('<file>', 'a backup, or the before-upgrade folder that an upgrade kept')
    .option('--replace', 'lose what the data folder now holds')
    .addOption(maxSizeOption())
    .addOption(dataOption())
    .action(async (file: string, options: DataOptions & { replace?: boolean; maxSize: number }) => {
      const { restoreBackup } = await import('../store/backup/restore.ts');
      printNotice('Unpacking and checking...');
      await restoreBackup(file, dataDirPath(options), { replace: Boolean(options.replace), maxBytes: options.maxSize });
      printResult(
        `Restored ${dataDirPath(options)}. Keys and accounts are as they were then: revoke again what you revoked since.`,
      );
    });
}
