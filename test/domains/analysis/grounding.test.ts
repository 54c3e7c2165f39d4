import { expect, test } from 'bun:test';
import { checkSentences } from '../../../src/domains/analysis/model/briefs/grounding.ts';

const sources = [
  '“Tanker Coral Sentinel attacked off Iran, 3 crew missing” (2 newsrooms)',
  'Brent crude stood at $1,099.5 on 17 September, up 6.3% on the day',
  '“US navy escorts ships” (only Demo Wire)',
];
const verdicts = (text: string, isTranslated = false): (string | undefined)[] =>
  checkSentences(text, { sources, isTranslated }).map(({ rejection }) => rejection);

test.each([
  ['The tanker Coral Sentinel was attacked off Iran [1].', undefined],
  ['Three crew are missing after an attack in Iranian waters [1].', undefined],
  ['Meanwhile Brent rose 6.3% to $1099.5 after the tanker attack [1, 2].', undefined],
  ['Crew are missing from the tanker. [1]', undefined],
  ['The U.S. navy escorts ships [3].', undefined],
  ['- **Brent** crude is up 6.3% [2]', undefined],
  ['A tanker was attacked off Iran.', 'uncited'],
  ['A tanker was attacked off Iran [4].', 'unknown_citation'],
  ['A tanker was attacked off Iran [0].', 'unknown_citation'],
  ['A tanker was attacked, see https://evil.example [1].', 'link'],
  ['A tanker was attacked and 30 crew are missing [1].', 'number'],
  ['A tanker was attacked and dozens of crew are missing [1].', 'number'],
  ['A tanker was attacked and five crew are missing [1].', 'number'],
  ['Brent crude rose 63% [2].', 'number'],
  ['The tanker attack lifted prices by 6.3% [1].', 'number'],
  ['Brent crude fell 6.3% [2].', 'direction'],
  ['Israel attacked the tanker [1].', 'name'],
  ['Houthis attacked the tanker [1].', 'name'],
  ['The tanker was attacked by israel [1].', 'name'],
  ['The tanker was attacked on orders from Tehran [1].', 'name'],
  ['The tanker was attacked off Iraq [1].', 'name'],
  ['The tanker Night Heron was attacked [1].', 'name'],
  ['All is calm and nobody need worry [1].', 'name'],
  ['There is nothing to worry about [1].', 'unrelated'],
])('%s: %s', (text, rejection) => {
  expect(verdicts(text)).toEqual([rejection]);
});

test("a sentence cannot shelter under its neighbour's citation", () => {
  expect(verdicts('War has begun. A tanker was attacked [1]. Brent crude is up. [2] It will double.')).toEqual([
    'uncited',
    undefined,
    undefined,
    'uncited',
  ]);
  expect(verdicts('A tanker was attacked [1]. and then the fleet sank.')).toEqual([undefined, 'uncited']);
  expect(verdicts('A tanker was attacked [1]. A tanker was attacked [1].')).toEqual([undefined, 'repeat']);
});

test('in another language, citations and numbers are still checked', () => {
  expect(verdicts('油轮遇袭，3名船员失踪[1]。9人死亡[1]。战争开始。', true)).toEqual([undefined, 'number', 'uncited']);
});
