import { expect, test } from 'bun:test';
import { buildIndex } from '../../../src/domains/sanctions/model/screening/list-index.ts';
import { MATCH_FROM, matchesIn } from '../../../src/domains/sanctions/model/screening/matches.ts';
import { flawOfName, type Subject } from '../../../src/domains/sanctions/model/screening/subject.ts';
import { entryOf } from './support.ts';

const index = await buildIndex([
  entryOf('QUILLON TELECOM'),
  entryOf('JSC VELTRAMIX'),
  entryOf('OOOKARSUNTORG'),
  entryOf('TERE LTD'),
  entryOf('BANK OF POLAR LANTERN'),
  entryOf('ZORVEX SP Z O O'),
  entryOf('SAN TELMO LTD'),
  entryOf('DEMOVANI, Kaveh Reza', { type: 'individual', birthDates: ['1971'] }),
  entryOf('LARK', { type: 'vessel', imo: '0000012' }),
]);
const found = (name: string, rest: Partial<Subject> = {}): string[] =>
  matchesIn(index, { name, ...rest }, 0.8).map(({ entry }) => entry.name);

test.each([
  ['Quillon Telecom - DO NOT USE', 'QUILLON TELECOM'],
  ['Quilon Telecom accounts payable dept', 'QUILLON TELECOM'],
  ['refund owed to quillon telecom since last March', 'QUILLON TELECOM'],
  ['Acme Freight Ltd c/o Quillon Telecom, Dock Road', 'QUILLON TELECOM'],
  ['100234 Veltramix JSC 10 Main Street London', 'JSC VELTRAMIX'],
  ['АО «Велтрамикс», г. Москва, ул. Ленина, д. 5', 'JSC VELTRAMIX'],
  ['DEMOVANI, Kaveh - blocked do not pay', 'DEMOVANI, Kaveh Reza'],
  ['Kaveh Demovani\n12 Harbour Road\nDubai', 'DEMOVANI, Kaveh Reza'],
  ['M/V Lark (old account)', 'LARK'],
  ['Acme FBO Quillon Telecom', 'QUILLON TELECOM'],
  ['Acme Freight Ltd t/a Tere Ltd', 'TERE LTD'],
  ['Acme Tools d.b.a. Veltramix', 'JSC VELTRAMIX'],
  ['San Telmo, Calle 5, Bogotá', 'SAN TELMO LTD'],
])('%j holds a listed name, and is left for review', (name, listed) => {
  expect(found(name)).toEqual([listed]);
  expect(matchesIn(index, { name }, MATCH_FROM)).toEqual([]);
});

test('a name beside a note is held up against details, as it is alone', () =>
  expect(found('Kaveh Reza Demovani (blocked, do not pay, see memo)', { birth_date: '1990' })).toHaveLength(1));

test.each([
  ['JSCVELTRAMIX', 'JSC VELTRAMIX'],
  ['ZAOVeltramix', 'JSC VELTRAMIX'],
  ['АОВЕЛТРАМИКС', 'JSC VELTRAMIX'],
  ['VeltramixLimited (old account)', 'JSC VELTRAMIX'],
  ['Quillon TelecomInc', 'QUILLON TELECOM'],
  ['Karsuntorg LLC', 'OOOKARSUNTORG'],
])('%s has its legal form joined on, or the listed name has', (name, listed) => expect(found(name)).toEqual([listed]));

test.each([
  'IMO 0000012',
  'Ocean Pearl IMO0000012',
  'Ocean Pearl (imo no. 0000012), Panama',
  'т/х Океан, ИМО 0000012',
  'Ocean Pearl 0000012',
  'IMO 0000024 or IMO: 0000012',
])('%s has the number of a listed hull', (name) => {
  expect(found(name)).toEqual(['LARK']);
  expect(found('Ocean Pearl', { identifier: name })).toEqual(['LARK']);
});

test.each([
  'Lark Office Supplies',
  'Lark (Far East) Ltd',
  'Lark, Anna Maria',
  'Acme Bakery, 12 Lark Street, Leeds',
  'Acme Bakery, 8900 San Telmo Blvd, Leeds',
  'Teresa',
  'Ocean Pearl 100000123',
  'Quillon Bakery - do not use',
])('%s is another', (name) => expect(found(name)).toEqual([]));

test('a number is no name, unless it is an IMO number', () => {
  expect(flawOfName('100234')).toContain('no letter');
  expect([flawOfName('0000012'), flawOfName('3M')]).toEqual([undefined, undefined]);
});

test('a name is found without any of its spaces, but not from some of its words', () => {
  expect([found('BANKOFPOLARLANTERN'), found('KavehRezaDemovani')]).toEqual([
    ['BANK OF POLAR LANTERN'],
    ['DEMOVANI, Kaveh Reza'],
  ]);
  expect(found('Bankpolartelecom')).toEqual([]);
});

test('the Polish legal form is no part of a name', () => {
  expect([found('Veltramix Sp. z o.o.'), found('Zorvex')]).toEqual([['JSC VELTRAMIX'], ['ZORVEX SP Z O O']]);
  expect(found('Acme Sp. z o.o.')).toEqual([]);
});

test.each(['Pearl (IMO No. 000 0012)', 'Pearl IMO 0,000,012'])('%s has an IMO number in groups', (name) =>
  expect(found(name)).toEqual(['LARK']),
);
