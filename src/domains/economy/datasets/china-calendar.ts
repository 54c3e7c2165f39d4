import { type Static, Type } from '@sinclair/typebox';
import { type DataOf, defineBundled } from '../../../core/dataset/dataset.ts';
import { Choice } from '../../../core/schema.ts';
import { compareText } from '../../../lib/text/text.ts';
import { CHINA_HOLIDAYS, isBusinessDay } from '../../../lib/time/calendars.ts';
import { DAY, HOUR, toIso, utcDay } from '../../../lib/time/time.ts';
import type { weekAhead } from './release-schedules.ts';

const BEIJING_OFFSET = 8 * HOUR;
const MONTHS_AHEAD = 3;

export const ChinaRelease = Type.Object({
  id: Type.String(),
  event: Type.String(),
  countryCode: Type.String(),
  releaseDate: Type.String(),
  releaseTime: Type.String(),
  timezone: Type.String(),
  kind: Type.String(),
  status: Choice(['scheduled', 'estimated'], {
    description: "estimated: from the publisher's standing rule, unconfirmed.",
  }),
  source: Type.String(),
  sourceUrl: Type.Optional(Type.String()),
});
type ChinaRelease = Static<typeof ChinaRelease>;

function nextBusinessDay(from: number): number {
  return isBusinessDay(from, CHINA_HOLIDAYS) ? from : nextBusinessDay(from + DAY);
}

const RULES = [
  {
    event: 'Loan Prime Rate',
    kind: 'pboc_lpr',
    releaseTime: '09:00',
    source: "People's Bank of China",
    sourceUrl: 'https://www.chinamoney.com.cn/english/bmklpr/',
    dayIn: (year: number, month: number) => nextBusinessDay(Date.UTC(year, month, 20)),
  },
  {
    event: "Purchasing Managers' Index",
    kind: 'nbs',
    releaseTime: '09:30',
    source: 'National Bureau of Statistics',
    sourceUrl: 'https://www.stats.gov.cn/english/PressRelease/',
    dayIn: (year: number, month: number) => Date.UTC(year, month + 1, 0),
  },
];

export const chinaReleaseRules = defineBundled({
  id: 'china-release-rules',
  citation: "The publishers' standing rules, model-labelled. A holiday can move a date.",
  compiledOn: '2026-12-25',
  data: RULES,
});

/** From the day of `now` in Beijing, in date order. */
export function chinaReleases(
  now: number,
  rules: Readonly<typeof RULES>,
  thisWeek: Readonly<DataOf<typeof weekAhead>>,
): ChinaRelease[] {
  const today = new Date(now + BEIJING_OFFSET);
  const where = { countryCode: 'CN', timezone: 'Asia/Shanghai' };
  const byRule = rules.flatMap(({ dayIn, ...rule }) =>
    Array.from({ length: MONTHS_AHEAD }, (_, ahead): ChinaRelease => {
      const releaseDate = utcDay(dayIn(today.getUTCFullYear(), today.getUTCMonth() + ahead));
      return { id: `${rule.kind}-${releaseDate}`, ...rule, ...where, releaseDate, status: 'estimated' };
    }),
  );
  const listed = thisWeek
    .filter(({ country, impact }) => country === 'CN' && impact !== 'holiday')
    .map(({ event, at }): ChinaRelease => {
      const local = toIso(at + BEIJING_OFFSET);
      const [releaseDate, releaseTime] = [local.slice(0, 10), local.slice(11, 16)];
      const id = `${event.toLowerCase().replace(/\W+/g, '-')}-${releaseDate}`;
      return {
        id,
        event,
        ...where,
        releaseDate,
        releaseTime,
        kind: 'release',
        status: 'scheduled',
        source: 'Forex Factory',
      };
    });
  return [...listed, ...byRule]
    .filter(({ releaseDate }) => releaseDate >= utcDay(today.getTime()))
    .sort((a, b) => compareText(a.releaseDate + a.releaseTime, b.releaseDate + b.releaseTime));
}
