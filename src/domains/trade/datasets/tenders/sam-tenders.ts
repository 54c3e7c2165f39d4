import { type Static, Type } from '@sinclair/typebox';
import { type OptionalField, RawRows } from '../../../../core/dataset/rows.ts';
import { Choice, Maybe } from '../../../../core/schema.ts';
import { readJson } from '../../../../formats/documents.ts';
import { distinct } from '../../../../lib/collections.ts';
import { DAY, HOUR, parseIso, utcDay } from '../../../../lib/time/time.ts';
import { samGov } from '../../../../providers/sam-gov.ts';
import { closingAt, closingOn, type Notice, tenderSource } from './tender-source.ts';

const Text = Maybe(Type.String());
const Opportunity = Type.Object({
  noticeId: Type.String(),
  title: Type.String(),
  postedDate: Type.String({ pattern: '^[0-9]{4}-[0-9]{2}-[0-9]{2}' }),
  active: Choice(['Yes', 'No']),
  type: Type.String({ minLength: 1 }),
  responseDeadLine: Text,
  fullParentPathName: Text,
  naicsCode: Text,
  classificationCode: Text,
  uiLink: Text,
});
const Reply = Type.Object({ totalRecords: Type.Integer(), opportunitiesData: RawRows });

const CALLS_FOR_BIDS = /solicitation|sources sought/i;

function closingOf(deadline: string): Pick<Notice, 'deadline' | 'closesAt'> {
  const time = /T.*(Z|[+-]\d\d:\d\d)$/.test(deadline) ? parseIso(deadline) : undefined;
  return time === undefined ? closingOn(deadline.slice(0, 10), '-05:00') : closingAt(time);
}

function toNotice(opportunity: Static<typeof Opportunity>, optional: OptionalField): Notice {
  const { noticeId, title, postedDate, type, responseDeadLine, fullParentPathName, uiLink } = opportunity;
  return {
    id: noticeId,
    officialUrl: uiLink ?? undefined,
    countryCode: 'US',
    title,
    // The dots between agencies have no space after them, and do not follow an initial as in "U.S.".
    buyer: fullParentPathName?.replace(/(?<!\b\w)\.(?=\S)/g, ' / '),
    publishedAt: postedDate.slice(0, 10),
    ...(responseDeadLine && optional('deadline', () => closingOf(responseDeadLine))),
    noticeType: type,
    categoryCodes: distinct([opportunity.naicsCode, opportunity.classificationCode]),
    sectors: [],
    withdrawn: opportunity.active !== 'Yes' || !CALLS_FOR_BIDS.test(type),
  };
}

const usDate = (time: number): string => utcDay(time).replace(/(\d+)-(\d+)-(\d+)/, '$2/$3/$1');

export const samTenders = tenderSource({
  provider: samGov,
  covers: 'Up to 1,000 notices of the past four days in each run.',
  proof: { level: 'real', note: 'A search of August 2026 with one notice.' },
  every: 6 * HOUR,
  accumulates: true,
  async fetch({ download, keys, now }) {
    // No match is HTTP 404, so the window spans a long weekend.
    const query = new URLSearchParams({
      api_key: keys.SAM_GOV_API_KEY ?? '',
      postedFrom: usDate(now - 4 * DAY),
      postedTo: usDate(now),
      limit: '1000',
    });
    return [
      await download({ name: 'opportunities.json', url: `https://api.sam.gov/opportunities/v2/search?${query}` }),
    ];
  },
  read(document, rows, rules) {
    const { opportunitiesData, totalRecords } = readJson(document, Reply);
    const notices = rows.read(document, opportunitiesData, {
      ...rules,
      from: Opportunity,
      key: ({ noticeId }) => noticeId,
      read: toNotice,
    });
    return { notices, total: totalRecords };
  },
});
