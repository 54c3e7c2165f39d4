import { countryMentions } from '../../../../lib/headlines/countries.ts';
import type { Disruption, Policy, Shortage } from './shapes.ts';

// The rules prefer missing an event to inventing one. They read English only.

type Table<T extends string> = readonly (readonly [label: T, pattern: RegExp])[];

const words = (alternatives: string): RegExp => new RegExp(`\\b(?:${alternatives})\\b`, 'i');
const labelsIn = <T extends string>(table: Table<T>, title: string): T[] =>
  table.filter(([, pattern]) => pattern.test(title)).map(([label]) => label);

const FUEL = 'fuel|petrol|gasoline|diesel|heating oil|lpg|cooking gas';
const ENERGY = `${FUEL}|oil|crude|gas|lng|energy|electricity|power`;

const ABOUT_ENERGY = words(`${ENERGY}|pipelines?|refiner(?:y|ies)|oilfields?|petroleum|nord stream`);
/** What might happen, what did not, and what happened long ago. */
const NOT_A_REPORT = words(
  String.raw`could|may|might|would|should|will|if|no|not|never|won['’]t|warn\w*|fears?|risks?|threat\w*|den(?:y|ies|ied)|` +
    String.raw`rumou?rs?|false|fake|avert\w*|avoid\w*|prevent\w*|foil\w*|loom\w*|possible|potential|braces?|faces?|plans?|plot|` +
    String.raw`consider\w*|mulls?|weighs?|propos\w+|urges?|urged|calls? for|rules? out|rejects?|dismiss\w*|unaffected|` +
    String.raw`agrees?|ceasefire|truce|permanently|for good|decommission\w*|drill|trial|probe|suspects?|charged|court|anniversary|years? (?:after|ago|on)|(?:in|of) (?:19|20)\d\d|how|why`,
);
const OTHER_GOODS = words(
  '(?:palm|olive|cooking|edible|vegetable|soybean|sunflower) oil|(?:nuclear|rocket) fuel|tear gas',
);

const SHORTAGE = words(
  `(?:${FUEL}) (?:shortages?|scarcity|queues|rationing)|(?:shortages? of|out of|rations?|rationing|queues? for) (?:jet |aviation )?(?:${FUEL})`,
);
/** "Attacks fuel shortages of medicine". */
const FUEL_AS_A_VERB = /\bfuel shortages? of\b/i;
const SHORTAGE_ENDED = words(
  '(?:shortages?|scarcity|rationing) (?:is |are )?(?:ends?|ended|over$|lifted)|(?:ends|lifts) (?:\\w+ ){1,2}rationing',
);
const PRODUCT_WORDS: Table<Shortage['product']> = [
  ['petrol', words('petrol(?! stations?| pumps?)|gasoline')],
  ['diesel', words('diesel')],
  ['jet', words('(?:jet|aviation) fuel')],
  ['heating_oil', words('heating oil')],
  ['lpg', words('lpg|cooking gas')],
];
const IMPACTS: Table<string> = [
  ['rationing', words('rations?|rationing')],
  ['queues', words('queues?')],
  ['stations_closed', words('(?:stations|pumps) (?:close|closed|shut|run dry)')],
  ['flights_cancelled', words('(?:cancels?|grounds?) flights|flights (?:cancell?ed|grounded)')],
];

const NAMED_PIPELINES = 'druzhba|nord stream|turkstream|keystone|colonial|cpc|btc|ceyhan|balticconnector';
const ASSETS: Table<Disruption['assetType']> = [
  ['pipeline', words(`(?:oil|gas|crude|fuel|${NAMED_PIPELINES}) pipelines?`)],
  ['refinery', words('(?<!(?:sugar|gold|alumina|nickel|copper|lithium|cobalt|zinc) )refiner(?:y|ies)')],
  ['terminal', words('(?:oil|crude|gas|lng) (?:export )?(?:terminals?|plants?)')],
  ['storage', words('(?:oil|fuel|gas) (?:depots?|storage (?:sites?|facility|tanks?))')],
  ['field', words('(?:oil|gas) ?fields?')],
  ['power', words('power (?:plants?|stations?|grid)')],
];
const EVENTS: Table<string> = [
  ['sabotage', words('sabotaged?')],
  [
    'attack',
    words('attack(?:s|ed)?|bomb(?:s|ed)|shell(?:ed|ing)|(?:drones?|missiles?) (?:strikes?|hits?)|airstrikes?'),
  ],
  ['accident', words('fire|blaze|ablaze|explosion|explodes|blast|leaks?|ruptures?')],
  ['shutdown', words('halt(?:s|ed)?|shuts?|shutdown|outage|offline|force majeure')],
];
const RESTARTED = words('(?<!to )(?:resumes?|restarts?|reopens?)|resumed|restarted|reopened|restored|back online');
const NOT_A_NAME = words(
  'a|an|the|major|key|main|big|biggest|large|largest|top|huge|another|second|third|two|three|new|old|nuclear|coal|oil|gas|crude|fuel|lng',
);

interface Measure extends Pick<Policy, 'category'> {
  readonly name: string;
  readonly pattern: RegExp;
}
const GAP = String.raw`(?:[\w$.,%-]+ ){0,4}`;
const MEASURES: readonly Measure[] = [
  {
    name: 'rationing',
    category: 'conservation',
    pattern: words(
      `rations (?:jet )?(?:${ENERGY})|(?:imposes|introduces|begins|starts|orders) (?:${ENERGY}) rationing`,
    ),
  },
  {
    name: 'saving',
    category: 'conservation',
    pattern: words(`(?:orders|imposes|introduces|closes|shuts|cuts|limits) ${GAP}to (?:save|conserve) (?:${ENERGY})`),
  },
  {
    name: 'price-cap',
    category: 'consumer_support',
    pattern: words(`(?:caps|freezes) (?:${FUEL}|energy|electricity) (?:prices|bills)`),
  },
  {
    name: 'tax-cut',
    category: 'consumer_support',
    pattern: words(
      `(?:cuts|slashes|suspends|scraps) (?:(?:${ENERGY}) (?:tax|taxes|duty|excise)|(?:tax|taxes|vat|duty|excise) on (?:${ENERGY}))`,
    ),
  },
  {
    name: 'subsidy',
    category: 'consumer_support',
    pattern: words(`(?:announces|approves|introduces|extends|expands) (?:new )?(?:${ENERGY}) subsid(?:y|ies)`),
  },
  {
    name: 'stock-release',
    category: 'supply',
    pattern: words(`(?:releases|taps) ${GAP}(?:${ENERGY}|petroleum) (?:reserves?|stockpiles?)`),
  },
  { name: 'export-ban', category: 'supply', pattern: words(`(?:bans|restricts|curbs) (?:${FUEL}) exports`) },
];

/** Whether a headline states, as a fact of the present, something about energy. */
export function isEnergyReport(title: string): boolean {
  return ABOUT_ENERGY.test(title) && !title.includes('?') && !NOT_A_REPORT.test(title) && !OTHER_GOODS.test(title);
}

export interface ShortageClaim extends Pick<Shortage, 'country' | 'product' | 'impactTypes'> {
  readonly isOver: boolean;
}

/** With two countries in a headline, it is not known which one is short. */
export function shortagesIn(title: string): ShortageClaim[] {
  if (!SHORTAGE.test(title) || FUEL_AS_A_VERB.test(title)) return [];
  const [place, other] = countryMentions(title);
  if (!place || other) return [];
  const products = labelsIn(PRODUCT_WORDS, title);
  const claim = { country: place.code, impactTypes: labelsIn(IMPACTS, title), isOver: SHORTAGE_ENDED.test(title) };
  return (products.length > 0 ? products : ['unspecified' as const]).map((product) => ({ ...claim, product }));
}

export interface DisruptionClaim extends Pick<Disruption, 'assetId' | 'assetType' | 'countries'> {
  readonly events: readonly string[];
  readonly isOver: boolean;
}

/** The proper name in "Ryazan refinery". Capitals say nothing in a headline that gives one to every word. */
function assetName(title: string, asset: RegExpExecArray): string | undefined {
  const pipeline = words(NAMED_PIPELINES).exec(asset[0])?.[0];
  if (pipeline) return pipeline;
  if (!/ \p{Ll}{4}/u.test(title)) return undefined;
  const name = /(?<![\p{L}'’-])((?:\p{Lu}[\p{L}-]+ )+)(?:oil |gas )?$/u.exec(title.slice(0, asset.index))?.[1]?.trim();
  const isCountry = countryMentions(name ?? '').some(({ isNamed }) => isNamed);
  return name && !NOT_A_NAME.test(name) && !isCountry ? name : undefined;
}

export function disruptionsIn(title: string): DisruptionClaim[] {
  const events = labelsIn(EVENTS, title);
  const isOver = RESTARTED.test(title) && !/\b(attacks|strikes)\b/i.test(title);
  if (events.length === 0 && !isOver) return [];
  const claims = ASSETS.flatMap(([assetType, pattern]) => {
    const asset = pattern.exec(title);
    if (!asset) return [];
    const name = assetName(title, asset);
    const assetId = name && `${name.toLowerCase().replaceAll(' ', '-')}-${assetType}`;
    const countries = countryMentions(title).map(({ code }) => code);
    return assetId || countries.length > 0 ? [{ assetId, assetType, countries, events, isOver }] : [];
  });
  return claims.slice(0, 1);
}

export interface PolicyClaim extends Pick<Policy, 'countryCode' | 'category'> {
  readonly measure: string;
}

/** Only where a country is the subject of the verb: "Kenya caps fuel prices", not "Kenya Airways rations fuel". */
export function policiesIn(title: string): PolicyClaim[] {
  return MEASURES.flatMap(({ name, category, pattern }) => {
    const verb = pattern.exec(title);
    if (!verb) return [];
    const before = title.slice(0, verb.index);
    const actor = countryMentions(title).findLast(({ at }) => at < verb.index);
    const between = actor ? before.slice(actor.at + actor.written.length) : '';
    const isSubject = /^(?:['’]s)? (?:(?:government|cabinet) )?$/i.test(between);
    return actor && isSubject ? [{ countryCode: actor.code, category, measure: name }] : [];
  });
}
