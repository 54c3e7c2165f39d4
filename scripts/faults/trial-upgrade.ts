// trial-upgrade.ts FOLDER. Opens it as a later release would, one whose migrations rewrite a table in each database.
import { enterDataDir } from '../../src/store/data-dir.ts';
import { MIGRATIONS } from '../../src/store/formats.ts';

using _ = enterDataDir(String(process.argv[2]), {
  'state.db': [...MIGRATIONS['state.db'], 'CREATE TABLE upgraded AS SELECT * FROM users'],
  'data.db': [
    ...MIGRATIONS['data.db'],
    "CREATE TABLE upgraded AS SELECT * FROM ledger; UPDATE ledger SET changed = '[]'",
  ],
});
