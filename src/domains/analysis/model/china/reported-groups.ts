import type { DataOf } from '../../../../core/dataset/dataset.ts';
import type { Outlet } from '../../../../core/dataset/outlet.ts';
import type { Reading } from '../../../../core/dataset/reading.ts';
import type { theaterPosture } from '../../../military/index.ts';
import type { RankedStory } from '../../../news/index.ts';
import { type Group, groupOf, type Observation, unreadGap } from './signal.ts';

type News = Reading<readonly RankedStory[]>;

/** China must be the actor: "US imposes tariffs on China" is not China's policy. */
const CHINA_ACTS =
  /^(?:China|Chinese|Beijing)\b.*\b(?:bans?|blacklists?|crack(?:s )?down|curbs?|export controls?|fines?|probes?|investigat\w+|regulat\w+|restrict\w*|rules|sanctions|tariffs?|(?:cuts|raises|holds)(?: \S+){0,3} rates?)\b/i;
const CHINA_IS_OBJECT =
  /\b(?:US|U\.S\.|EU|Trump|Washington|Western|Brussels)(?:'s)?(?: \S+)? (?:ban|curb|export control|probe|restrict|rule|sanction|tariff)/;
const AGENCIES = /\b(?:PBOC|MOFCOM|SAMR|NDRC|MIIT|CSRC)\b/i;
const STRAIT_ACTIVITY = /\b(?:PLA|median line|ADIZ|coast guard|warplanes?|warships?|incursions?|drills?)\b/i;

export function isPolicyHeadline(title: string): boolean {
  return AGENCIES.test(title) || (CHINA_ACTS.test(title) && !CHINA_IS_OBJECT.test(title));
}

function isAboutTheStrait({ countries, category, members }: RankedStory): boolean {
  const isMartial = (category === 'military' || category === 'conflict') && countries.includes('CN');
  return countries.includes('TW') && (isMartial || STRAIT_ACTIVITY.test(members[0].title));
}

function publisherTypeOf({ provenance: { type, stateAffiliated, risk } }: Outlet): Observation['publisherType'] {
  if (type === 'gov') return 'official_government';
  // A public broadcaster is affiliated too, which says neither that it is controlled nor that it is independent.
  if (stateAffiliated) return risk === 'high' ? 'state_controlled_media' : 'unknown';
  return type === 'wire' ? 'wire_service' : type === 'unknown' ? 'unknown' : 'independent_media';
}

function headlines(news: News, isWanted: (story: RankedStory) => boolean): Observation[] | undefined {
  if (!news.ok) return undefined;
  return news.data.filter(isWanted).map(({ id, publishers, members: [story] }) => ({
    key: id,
    label: story.title,
    summary: `A headline from ${story.outlet.name}, not an official notice.`,
    sourceName: story.outlet.name,
    sourceUrl: story.link,
    publisherType: publisherTypeOf(story.outlet),
    publishedAt: story.publishedAt,
    retrievedAt: news.fetchedAt,
    stale: news.state === 'stale',
    derivation: 'Chosen by keywords from the headlines of 48 hours.',
    headline: { language: story.language, publishers },
  }));
}

export function policyGroup(news: News): Group {
  return groupOf(
    'policy-enforcement',
    headlines(news, ({ members }) => isPolicyHeadline(members[0].title)),
    [
      {
        family: 'ministry-notices',
        reason: "The ministries' notices have no structured source, so only news is read.",
      },
      ...unreadGap('news', 'News', news),
    ],
  );
}

function trackedAircraft(posture: Reading<DataOf<typeof theaterPosture>>): Observation[] {
  const taiwan = posture.ok && posture.data?.find(({ theater }) => theater === 'taiwan-theater');
  // None tracked would read as calm, and says nothing of aircraft that do not broadcast.
  if (!taiwan || taiwan.activeFlights === 0) return [];
  return [
    {
      key: 'tracked-aircraft',
      label: 'Military aircraft tracked around Taiwan',
      summary: `${taiwan.activeFlights} broadcast their position. China's rarely do, so this is no count of its sorties.`,
      sourceName: 'adsb.lol',
      publisherType: 'independent_observation',
      observedAt: taiwan.assessedAt,
      retrievedAt: taiwan.assessedAt,
      stale: posture.state === 'stale',
      derivation: 'Airborne military aircraft in the Taiwan theatre of get_military_posture.',
      values: { activeFlights: taiwan.activeFlights },
    },
  ];
}

export function straitGroup(news: News, posture: Reading<DataOf<typeof theaterPosture>>): Group {
  const reports = headlines(news, isAboutTheStrait) ?? [];
  const observations = [...reports.slice(0, 3), ...trackedAircraft(posture), ...reports.slice(3)];
  return groupOf('cross-strait-activity', news.ok || posture.ok ? observations : undefined, [
    {
      family: 'defence-reports',
      reason: "Taiwan's and Japan's daily counts are published only as prose, and are not read.",
    },
    ...unreadGap('news', 'News', news),
    ...unreadGap('aircraft', 'Military aircraft', posture),
  ]);
}

export function disclosuresGroup(): Group {
  return groupOf('corporate-disclosures', undefined, [
    {
      family: 'exchange-filings',
      reason: 'The Shanghai, Shenzhen and Hong Kong exchanges offer no feed that we may read.',
    },
  ]);
}
