import { describe, expect, test } from 'bun:test';
import { declaredSource } from '../../../src/engine/sources/declared-source.ts';
import { readDefinition, requestOf, variablesOf } from '../../../src/engine/sources/definition.ts';
import { toCountries, toDegrees, toTimes } from '../../../src/engine/sources/values.ts';
import { documentOf, emptyDataDir, ingest, tryIngest } from '../../support/folders.ts';
import { NOTICES, notice } from '../../support/notices.ts';

const AT = { at: '2026-12-29T12:00:00Z' };
const read = (changes: object) => readDefinition(JSON.stringify({ ...NOTICES, ...changes }));
const sourceWith = (changes: object) => declaredSource(read(changes), 'command');
const rowsOf = (changes: object, content: string | object) =>
  ingest(emptyDataDir(), sourceWith(changes), [documentOf('reply', content)], AT);
const outcomeOf = (changes: object, content: string | object) =>
  tryIngest(emptyDataDir(), sourceWith(changes), [documentOf('reply', content)], AT);

test.each([
  [{ id: 'port/notices' }, 'id: give up to 48'],
  [{ url: undefined }, 'url: it is missing'],
  [{ url: 'file:///notices.json' }, 'url: give an http(s) URL'],
  [{ url: 'https://me:secret@port.example/' }, 'url: put the password'],
  [{ format: 'yaml' }, 'format: give one of json, geojson, csv, rss'],
  [{ every: '15' }, 'every: give a time'],
  [{ every: 15 }, 'every: give a time'],
  [{ every: '5s' }, 'every: give a time from 1m'],
  [{ domain: 'ports' }, 'domain: give one of conflict'],
  [{ evry: '1h' }, 'evry: there is no such field. Did you mean'],
  [{ headers: { 'X-Key': 'a\r\nb: c' } }, 'headers.X-Key: a header is one line'],
  [{ headers: { 'User-Agent': 'Mozilla' } }, 'headers.User-Agent: the server sets'],
  [{ rows: 'items[' }, 'rows: "items[" is not JMESPath'],
  [{ record: { id: 'ref' } }, 'record.title: it is missing'],
  [{ record: { id: 'ref', title: 'Head line' } }, 'record.title: "Head line" is not JMESPath'],
  [{ record: { id: 'ref', title: 'a', lat: 'b' } }, 'record.lat: there is no such field'],
  [{ record: { id: 'ref', title: 'a', latitude: 'b' } }, 'record.longitude: it is missing'],
  [{ timeZone: 'Europe/Izmir' }, 'timeZone: give a zone'],
])('%j is refused by its field', (changes, message) => {
  expect(() => read(changes)).toThrow(message);
});

test('variables are filled in, in headers and in whole values of the query', () => {
  const definition = read({
    url: 'https://port.example/?$filter=open&key=$URL_KEY',
    headers: { Authorization: 'Bearer $TOKEN' },
  });
  expect(variablesOf(definition).map(({ name }) => name)).toEqual(['URL_KEY', 'TOKEN']);
  expect(requestOf(definition, { URL_KEY: 'a&b', TOKEN: 't$&' })).toEqual({
    url: 'https://port.example/?$filter=open&key=a%26b',
    headers: { authorization: 'Bearer t$&' },
  });
});

describe('values', () => {
  const timeOf = (value: unknown, changes = {}): string | undefined => {
    const [time] = toTimes([value], read(changes));
    return time === undefined ? undefined : new Date(time).toISOString();
  };

  test.each([
    '2026-12-28T09:30:00Z',
    '2026-12-28T12:30:00+03:00',
    '2026-12-28 09:30',
    '2026/12/28 09:30:00',
    'Mon, 28 Dec 2026 04:30:00 EST',
    'December 28, 2026 9:30 AM',
    '28.12.2026 09:30',
    '12/28/2026 9:30 AM',
    '20261228093000',
    '202612280930',
    '20261228T093000Z',
    1798450200,
    '1798450200000',
    '/Date(1798450200000)/',
  ])('the time %p', (value) => {
    expect(timeOf(value)).toBe('2026-12-28T09:30:00.000Z');
  });

  test.each(['soon', '03/04/2026', 2026, 0, '2026-02-30', true])('%p is no time', (value) => {
    expect(timeOf(value)).toBeUndefined();
  });

  test('dateOrder and timeZone settle what a date leaves open, and nothing else', () => {
    expect(timeOf('03/04/2026', { dateOrder: 'dmy' })).toBe('2026-04-03T00:00:00.000Z');
    const local = [
      '2026-12-28T12:30:00',
      '28.12.2026 12:30',
      '2026-12-28T09:30:00Z',
      '2026-12-28T10:30:00.000+01:00',
      1798450200,
    ];
    for (const value of local) expect(timeOf(value, { timeZone: 'Europe/Istanbul' })).toBe('2026-12-28T09:30:00.000Z');
    expect(timeOf('2026-12-28', { timeZone: 'America/New_York' })).toBe('2026-12-28T05:00:00.000Z');
  });

  test.each([-38.5, '-38,5', '−38.5', '38.5 S', 'S38.5', '38°30′S', `38° 30' 00" S`, '38-30.0S', "-38°30'"])(
    'the latitude %p',
    (value) => expect(toDegrees(value, 'NS')).toBe(-38.5),
  );

  test.each(['91', '38.5 E', '38°75′N', 'n/a', '-', '-38.5 N'])('%p is no latitude', (value) => {
    expect(() => toDegrees(value, 'NS')).toThrow();
  });

  test('countries come as codes, names and lists', () => {
    const values = ['tur', 'Korea, Republic of', 'TR, GR', 'Türkiye; Greece', ['TR', 'GRC']];
    expect(values.map(toCountries).map(String)).toEqual(['TR', 'KR', 'TR,GR', 'TR,GR', 'TR,GR']);
  });
});

test('JSON: a row becomes a record, and its point gives the country', async () => {
  expect(await rowsOf({}, { items: [notice('n1', { link: '/n/1', level: 'Severe' })] })).toEqual([
    {
      key: 'n1',
      category: 'port-notices',
      title: 'Berth n1 closed after a crane fell',
      url: 'https://port.example/n/1',
      occurredAt: Date.parse('2026-12-28T09:30:00Z'),
      countries: ['TR'],
      location: { latitude: 38.44, longitude: 27.15 },
      severity: 'high',
    },
  ]);
});

test('a bad field costs itself, a bad row is named, and an expression that finds nothing is noted', async () => {
  const items = [
    ...[...'abcdefghijklmno'].map((ref) => notice(ref)),
    notice('a'),
    notice('p', { level: 3, link: 'javascript:alert(1)' }),
    notice('q', { headline: null }),
    notice('r', { issued: '2099-01-01' }),
    notice('b', { headline: 'Another' }),
  ];
  const outcome = await outcomeOf({}, { items });
  expect(outcome).toMatchObject({ status: 'published', rows: 16, skipped: { count: 3 } });
  expect(outcome).toMatchObject({
    missing: expect.stringMatching(/q \(record.title.*r \(.*future.*b \(another row has the same record.id/),
    note: expect.stringMatching(/record.countries \(country\).*url in 1 row, severity in 1 row/),
  });
});

test('a reply of another shape is refused, and an empty list is not', async () => {
  expect(await outcomeOf({}, { notices: [] })).toMatchObject({
    error: expect.stringContaining('rows (items) gives no list. Its fields are notices'),
  });
  expect(await outcomeOf({}, { items: [] })).toMatchObject({ status: 'published', rows: 0 });
});

test('CSV: as a spreadsheet saves it, with a filter on its rows', async () => {
  const record = { id: 'ref', title: '"Head line"', occurredAt: 'issued', latitude: 'lat', longitude: 'lon' };
  const text =
    '\uFEFFNotices;;;;;\r\nREF;Head line;Issued;Lat;Lon;Status\r\n\r\n7;Berth closed;02.09.2026;38,44;27,15;open\r\n8;Old;01.09.2026;;;shut\r\n';
  expect(await rowsOf({ format: 'csv', rows: "[?status == 'open']", record }, text)).toMatchObject([
    { key: '7', title: 'Berth closed', occurredAt: Date.parse('2026-09-02'), countries: ['TR'] },
  ]);
});

test('GeoJSON: a point is its place, and a shape has the middle of its box', async () => {
  const feature = (id: number, geometry: object | null) => ({
    type: 'Feature',
    id,
    geometry,
    properties: { name: 'Zone' },
  });
  const features = [
    feature(1, { type: 'Point', coordinates: [27.15, 38.44, 5] }),
    feature(2, {
      type: 'Polygon',
      coordinates: [
        [
          [27, 38],
          [28, 38],
          [28, 39],
          [27, 38],
        ],
      ],
    }),
    feature(3, {
      type: 'MultiPoint',
      coordinates: [
        [10, 50],
        [12, 52],
      ],
    }),
    feature(4, null),
  ];
  for (const title of ['name', 'properties.name']) {
    const rows = await rowsOf({ format: 'geojson', rows: undefined, record: { title } }, { features });
    expect(rows.map(({ location }) => location && Object.values(location).join())).toEqual([
      '38.44,27.15',
      '38.5,27.5',
      '51,11',
      undefined,
    ]);
  }
});

test('RSS and Atom need no mapping, and take one in either set of names', async () => {
  const rss = `<rss version="2.0" xmlns:georss="http://www.georss.org/georss"><channel><title>Port</title><item>
    <guid isPermaLink="false">n1</guid><title>Berth closed</title><link>/n/1</link><description>&lt;p&gt;A crane fell&lt;/p&gt;</description>
    <pubDate>Mon, 28 Dec 2026 10:30:00 CET</pubDate><georss:point>38.44 27.15</georss:point></item></channel></rss>`;
  const atom = `<feed xmlns="http://www.w3.org/2005/Atom" xmlns:geo="http://www.w3.org/2003/01/geo/wgs84_pos#"><title>Port</title><id>p</id><entry>
    <id>n1</id><title>Berth closed</title><link href="/n/1"/><summary>A crane fell</summary>
    <updated>2026-12-28T09:30:00Z</updated><geo:lat>38.44</geo:lat><geo:long>27.15</geo:long></entry></feed>`;
  const expected = {
    key: 'n1',
    title: 'Berth closed',
    summary: 'A crane fell',
    url: 'https://port.example/n/1',
    occurredAt: 1798450200000,
    countries: ['TR'],
  };
  for (const record of [undefined, { id: 'guid', occurredAt: 'pubDate', summary: 'description' }]) {
    for (const feed of [rss, atom]) expect(await rowsOf({ format: 'rss', record }, feed)).toMatchObject([expected]);
  }
});
