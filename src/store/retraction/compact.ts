import { join } from 'node:path';
import { DATABASES, withDatabase } from '../formats.ts';

/** SQLite leaves deleted text in free pages, in the write-ahead log, and in the word index until that is merged. */
export function compactDataDir(dataDir: string): void {
  for (const name of DATABASES) {
    withDatabase(join(dataDir, name), (database) => {
      if (name === 'data.db') database.run("INSERT INTO ledger_words (ledger_words) VALUES ('optimize')");
      database.run('VACUUM');
      const checkpoint = database.query<{ busy: number }, []>('PRAGMA wal_checkpoint(TRUNCATE)').get();
      if (checkpoint?.busy) throw new Error(`${name} is being read by a long command`);
    });
  }
}
