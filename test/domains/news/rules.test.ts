import { expect, test } from 'bun:test';
import { classifyEventRoute } from '../../../src/domains/news/routes/news.ts';
import { classifyEvent } from '../../../src/domains/news/tools/classify-event.ts';
import { extractEntities } from '../../../src/domains/news/tools/extract-entities.ts';
import { countryCode, countryNames } from '../../../src/lib/geo/countries.ts';
import { classify } from '../../../src/lib/headlines/classify.ts';
import { callDemo } from '../../support/calls.ts';

test.each([
  ['Nurses strike over pay in Spain', 'protest', 'medium', 'ES'],
  ['Israeli strike kills 14 in Lebanon', 'conflict', 'critical', 'IL LB'],
  ['Magnitude 7.4 earthquake strikes off Chile', 'disaster', 'high', 'CL'],
  ['Magnitude 4.1 earthquake felt in Papua New Guinea', 'disaster', 'medium', 'PG'],
  ['Georgia governor signs election law', 'general', 'low', 'US'],
  ['Protesters rally outside Georgia parliament', 'protest', 'medium', 'GE'],
  ['How to roast a turkey for Thanksgiving', 'general', 'info', ''],
  ['Turkey raises interest rates', 'economic', 'medium', 'TR'],
  ['Wildfire spreads in New Mexico', 'disaster', 'medium', 'US'],
  ['Senator Chad Miller resigns from the board', 'general', 'info', ''],
  ['Army seizes power in Niger coup', 'conflict', 'critical', 'NE'],
  ['Minister warns of coup in South Sudan', 'conflict', 'medium', 'SS'],
  ['Ransomware attack shuts hospitals in Ireland', 'cyber', 'high', 'IE'],
  ['Tell us: was it a landslide victory?', 'general', 'info', ''],
  ['Opinion: the war in Ukraine ten years on', 'conflict', 'info', 'UA'],
  ['Russian drones hit Kyiv overnight, killing three', 'conflict', 'high', 'RU UA'],
  ['Gunmen kill 40 villagers in Nigeria', 'conflict', 'critical', 'NG'],
  ['Pakistan and India exchange fire along border', 'conflict', 'high', 'PK IN'],
  ['Ship hit by projectile in Red Sea', 'conflict', 'high', ''],
  ['Ukraine strikes a refinery in Russia', 'conflict', 'high', 'UA RU'],
  ['Hamas has not agreed to ceasefire', 'conflict', 'medium', 'PS'],
  ['Iran closes Strait of Hormuz', 'infrastructure', 'critical', 'IR'],
  ['Machinists vote to strike', 'protest', 'medium', ''],
  ['Eighty fans hurt and 12 dead at football match', 'general', 'high', ''],
  ['Veteran actor, 77, dead', 'general', 'info', ''],
  ['Senate kills 2026 budget', 'economic', 'low', ''],
  ['Hundreds of whales dead on beach', 'general', 'info', ''],
  ['Hurricanes beat Rangers in overtime', 'general', 'info', ''],
  ['Erdbeben erschüttert die Türkei', 'disaster', 'medium', 'TR'],
  ['غارات إسرائيلية على لبنان', 'conflict', 'high', 'IL LB'],
  ['日本发生地震', 'disaster', 'medium', 'JP'],
  ['북한이 미사일을 발사', 'military', 'medium', 'KP'],
])('%s is %s, %s, in [%s]', (text, category, level, countries) => {
  const found = classify(text);
  expect([found.category, found.level, found.countries.join(' ')]).toEqual([category, level, countries]);
});

test.each([
  ['Sudan army and rebels agree truce', 'critical'],
  ['Sudan army and rebels agree truce after talks', 'critical'],
  ['Gaza ceasefire collapses', 'critical'],
  ['Gaza ceasefire talks collapse', 'medium'],
  ['Breaking: Gaza ceasefire holds for a third day', 'medium'],
  ['Gaza ceasefire shows signs of strain', 'medium'],
  ['Qatar tries to broker Gaza truce', 'medium'],
  ['Hamas signals openness to ceasefire', 'medium'],
  ['No ceasefire agreed in Sudan', 'medium'],
  ['Sudan rivals fail to agree truce', 'medium'],
  ['Gaza ceasefire within reach, says envoy', 'medium'],
  ['US and China agree trade truce', 'low'],
  ['Israel strikes Gaza despite talks', 'high'],
  ['Airstrikes hit Gaza as truce talks collapse', 'high'],
  ['South Korea declares martial law', 'critical'],
  ['Poland lifts martial law', 'medium'],
  ['Nuclear meltdown at Japanese plant', 'critical'],
  ['Nuclear attack on Pacific island', 'critical'],
  ['Nuclear test ban treaty meeting opens', 'medium'],
  ['Army may stage coup in Mali', 'medium'],
  ['Army stages coup in Mali on May 5', 'critical'],
  ['Coup leader visits Moscow', 'medium'],
  ['Signing is a coup for Arsenal', 'info'],
  ['Nuclear war could kill thousands', 'medium'],
  ['Plot to kill hundreds in terror attack foiled', 'medium'],
  ['Crash closes M6 as two injured', 'medium'],
  ['M6 earthquake hits Peru', 'high'],
  ['M6.4 earthquake hits Peru', 'high'],
] as const)('the level of "%s" is %s', (text, level) => {
  expect(classify(text).level).toBe(level);
});

test('every country is found by its English name, unless that is ambiguous', () => {
  const missed = countryNames().filter(
    (name) => !classify(`Floods hit ${name} again`).countries.includes(countryCode(name) ?? ''),
  );
  expect(missed).toEqual(['Georgia', 'Reunion', 'Jersey']);
});

test('classify_event says that rules decided, and answers a bad text softly', async () => {
  expect(await callDemo(classifyEvent, { text: 'Airstrike kills 30 in Sudan' })).toMatchObject({
    method: 'rules',
    classification: { category: 'conflict', level: 'critical', severity: 'SEVERITY_LEVEL_HIGH', countries: ['SD'] },
  });
  for (const text of ['  ', 'x'.repeat(501)]) {
    expect(await callDemo(classifyEvent, { text })).toEqual({
      classification: null,
      error: expect.stringContaining('text'),
    });
  }
  const route = await callDemo(classifyEventRoute, {
    title: 'Update from Haiti',
    description: 'A cholera outbreak grows.',
  });
  expect(route.classification).toMatchObject({ category: 'health', subcategory: 'high', entities: ['Haiti'] });
});

test('extract_entities ranks by confidence, then position', async () => {
  const text =
    'Putin aide says gold and the iPhone rise; Nvidia fixes cve-2025-48384, used by apt28, in a goldfish app';
  const { entities, patternEntities } = await callDemo(extractEntities, { text });
  expect(entities.map(({ entityId, confidence }: Record<string, unknown>) => [entityId, confidence])).toEqual([
    ['NVDA', 0.95],
    ['GC=F', 0.85],
    ['RU', 0.7],
    ['AAPL', 0.7],
  ]);
  expect(patternEntities.map(({ value }: Record<string, unknown>) => value)).toEqual([
    'CVE-2025-48384',
    'APT28',
    'putin',
  ]);
  expect(await callDemo(extractEntities, { text: 'x'.repeat(2049) })).toMatchObject({
    mode: 'text',
    error: expect.any(String),
  });
});

test.each(['The cost of an apple rises', 'A gold medal for the Amazon rainforest guide'])(
  'no company or commodity is in "%s"',
  async (text) => expect((await callDemo(extractEntities, { text })).entities).toEqual([]),
);
