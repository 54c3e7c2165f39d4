import type { Category } from './category-terms.ts';
import { anyOf } from './phrase-book.ts';
import type { Word } from './words.ts';

export const LEVELS = ['info', 'low', 'medium', 'high', 'critical'] as const;
export type Level = (typeof LEVELS)[number];

type Test = (words: readonly Word[]) => boolean;

const isNotAnEvent =
  anyOf(`opinion, editorial, explainer, explained, analysis, podcast, quiz, review, obituary, anniversary,
  years ago, years after, years on, what to know, what is, how to, history of, remembering, documentary, in pictures`);
const isUnrealised = anyOf(`could, might, threat*, warns of, fears, risk of, calls for, call for, urges, seeks, plot,
  foil*, not, deny, denies, denied, reject*, jailed, drill*, propos*, talks, plan, plans, trial, sentenced`);
const isOfWorldWeight = anyOf(
  `coup, declares war, declaration of war, invades, full scale invasion, nuclear test*, nuclear strike*, nuclear attack*,
  nuclear meltdown, declares pandemic, pandemic declared, closes strait, strait closed, closes the strait, hormuz closed,
  martial law`,
  'coup leader*, post coup, nuclear test ban, nuclear test site*, lift* martial law, martial law lifted',
);
const isTruce = anyOf(
  'ceasefire*, cease fire, truce, waffenruhe, cessez le feu, tregua, هدنة, 停火, 停戦',
  'trade truce, tariff truce',
);
const isMadeOrBroken = anyOf(
  `agree*, sign, signs, signed, announce*, takes effect, begins, reach*, collaps*, break, breaks, broke, broken,
  brokered, violat*, ends`,
  'sign of, signs of, within reach',
);
const isStillSought = anyOf('no, yet to, fail* to, refus*, tries to, hope*, near, nears, close to, ready to');
const isSevere: Partial<Record<Category, Test>> = {
  conflict:
    anyOf(`airstrike*, air strike*, air raid*, strike, strikes, attack*, shelling, bomb*, kill*, dead, wounded, fighting, hit, hits,
    exchange fire, ambush*,
    clash*, offensive, invasion, massacre*, shot down, shoots down, seize*, luftangriff*, angriff*, ataque*, attaque*,
    قصف, غارة, غارات, هجوم, حمله, 袭击, 空袭, 空爆, 攻撃, обстрел*, удар*`),
  terrorism: anyOf('attack*, bomb*, blast, kill*, dead, hostage*, anschlag, attentat*, atentado*, теракт*'),
  disaster: anyOf(
    'tsunami*, hurricane, typhoon*, cyclone*, famine, state of emergency, red alert, death toll, plane crash*',
  ),
  diplomatic: anyOf('sanction*, sanktion*, expels, cuts ties, severs, recalls ambassador, عقوبات, 制裁, санкци*'),
  protest: anyOf('riot*, uprising, killed, dead, curfew, state of emergency'),
  cyber: anyOf('ransomware, zero day*, exploited, cyberattack*, cyber attack*'),
  health: anyOf('outbreak*, epidemic*, health emergency, ebola, cholera'),
  military: anyOf('missile test*, ICBM, mobilis*, mobiliz*, incursion*'),
  infrastructure: anyOf('blackout*, sabotage*, internet outage*, internet shutdown*, bridge collapse*'),
  crime: anyOf('mass shooting*, school shooting*, assassinat*'),
};
const isOfConsequence: Partial<Record<Category, Test>> = {
  economic:
    anyOf(`tariff*, inflation, recession, default*, crash*, plung*, surg*, soar*, jump*, crisis, layoff*, bankrupt*,
    rate cut*, rate hike*, interest rate*, trade war*, shortage*, embargo*`),
  environmental: anyOf('oil spill*, toxic, contaminat*'),
  diplomatic: anyOf('travel advi*, travel warning*, summons, ultimatum, peace talks, ceasefire talks, nuclear talks'),
};
const isOfElections = anyOf(
  'election*, referendum*, impeach*, parliament*, senate, wahl, eleic*, eleccion*, انتخابات, 选举, 選挙',
);

const USUAL_LEVEL: Readonly<Record<Category, Level>> = {
  conflict: 'medium',
  terrorism: 'medium',
  disaster: 'medium',
  protest: 'medium',
  military: 'medium',
  cyber: 'medium',
  infrastructure: 'medium',
  diplomatic: 'low',
  economic: 'low',
  health: 'low',
  environmental: 'low',
  crime: 'low',
  tech: 'info',
  general: 'info',
};

const MASS_CASUALTIES = 10;
const STRONG_EARTHQUAKE = 6;
/** A number of people: not a year, an age, or a count of something else. */
const COUNT =
  '((?!(?:19|20)\\d\\d\\b)\\d+(?:,\\d{3})*|dozens|scores|hundreds|thousands)' +
  '(?![-%]|[,.]\\d| (?:of )?(?:years?|days?|jobs|animals|birds|cattle|chickens|elephants|fish|pigs|trees|whales)\\b)';
const DEAD = [
  new RegExp(`\\b${COUNT}(?: [a-z]+){0,2} (?:killed|dead|die|died|deaths|mortos|muertos|morts|tote)\\b`, 'i'),
  new RegExp(
    `(?<!\\b(?:could|might|may|would|to) )\\b(?:kills?|killing|death toll[a-z ]{0,20}) (?:at least |more than |over |nearly )?${COUNT}\\b`,
    'i',
  ),
];
/** M6 alone may be a motorway. */
const MAGNITUDE =
  /(?:magnitude[ -]|\bM ?(?=\d\.\d|\d (?:earth)?quake))(\d(?:\.\d)?)\b|\b(\d\.\d)[ -](?:magnitude|(?:earth)?quake)/i;

/** "Dozens" and more count as the threshold itself. */
function deadIn(text: string): number {
  const count = DEAD.map((pattern) => pattern.exec(text)?.[1]).find(Boolean) ?? '0';
  return /\d/.test(count) ? Number(count.replaceAll(',', '')) : MASS_CASUALTIES;
}

function magnitudeIn(text: string): number {
  const [, after, before] = MAGNITUDE.exec(text) ?? [];
  return Number(after ?? before ?? 0);
}

/** Talks that are only the setting, as in "Truce agreed after talks", do not make the event a plan. */
const TALKS_AS_SETTING = /\b(?:after|ahead of|amid|as|before|despite|during) (?:\S+ ){0,2}talks\b[^,:;]*/i;
/** In lower case, since May is a month. */
const DOUBT = /\bmay\b|[?？؟]$/;

function withoutSetting(text: string, words: readonly Word[]): readonly Word[] {
  const setting = TALKS_AS_SETTING.exec(text);
  return setting ? words.filter(({ at }) => at < setting.index || at >= setting.index + setting[0].length) : words;
}

/** A level measures consequence, not harm: by the published method, a truce that is made is as critical as one broken. */
function isCritical(words: readonly Word[]): boolean {
  return isOfWorldWeight(words) || (isTruce(words) && isMadeOrBroken(words) && !isStillSought(words));
}

/** What has happened ranks above what is feared, planned, denied or remembered. */
export function levelOf(category: Category, text: string, words: readonly Word[]): Level {
  if (isNotAnEvent(words)) return 'info';
  const isViolent = category === 'conflict' || category === 'terrorism';
  if (deadIn(text) >= MASS_CASUALTIES) return isViolent ? 'critical' : 'high';
  if (category === 'general' || category === 'tech') return isOfElections(words) ? 'low' : 'info';
  if (category === 'disaster' && magnitudeIn(text) >= STRONG_EARTHQUAKE) return 'high';
  const event = withoutSetting(text, words);
  const hasHappened = !isUnrealised(event) && !DOUBT.test(text);
  if (hasHappened && isCritical(event)) return 'critical';
  if (isSevere[category]?.(words)) return hasHappened ? 'high' : 'medium';
  return isOfConsequence[category]?.(words) ? 'medium' : USUAL_LEVEL[category];
}
