import { expect, test } from 'bun:test';
import { ofacConsolidated, ofacSdn } from '../../../src/domains/sanctions/datasets/ofac.ts';
import { countBy } from '../../../src/lib/collections.ts';
import { readDesignations } from '../../../src/providers/ofac/designations.ts';
import { emptyDataDir, ingest } from '../../support/folders.ts';
import { describeRecordings, recording } from '../../support/recordings.ts';

describeRecordings('real replies', () => {
  test('the SDN list', async () => {
    const files = ['sdn.csv', 'add.csv', 'alt.csv'].map((name) => recording('ofac', name));
    const { entries } = await ingest(emptyDataDir(), ofacSdn, files, { at: '2021-07-31' });
    expect(countBy(entries, ({ type }) => type)).toEqual({ individual: 310, entity: 241, vessel: 29, aircraft: 19 });
    expect(entries.filter(({ countries }) => countries.includes('IR'))).toHaveLength(63);
    expect(entries.find(({ id }) => id === '15041')).toMatchObject({ name: 'BANEH', flag: 'IR', imo: '8508462' });
    expect(entries.find(({ id }) => id === '7140')?.aliases).toContain('MOVEMENT FOR FREEDOM OF KASHMIR');
  });

  test('the consolidated list', async () => {
    const files = ['cons_prim.csv', 'cons_add.csv'].map((name) => recording('ofac', name));
    const { entries } = await ingest(emptyDataDir(), ofacConsolidated, files, { at: '2025-12-20', force: false });
    expect([entries.length, countBy(entries, ({ type }) => type).individual]).toEqual([442, 79]);
    expect(entries.find(({ id }) => id === '18273')?.programs).toEqual(['UKRAINE-EO13662', 'RUSSIA-EO14024']);
  });

  test('dates of designation, which precede the copy into the consolidated file', () => {
    const { issuedAt, listedAt } = readDesignations(recording('ofac', 'cons_advanced.xml'), 'consolidated');
    expect([issuedAt, listedAt.size]).toEqual([Date.parse('2020-03-17'), 24]);
    expect(listedAt.get('9639')).toBe(Date.parse('2006-04-12'));
  });
});
