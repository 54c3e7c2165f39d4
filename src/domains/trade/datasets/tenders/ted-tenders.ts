import { type Static, Type } from '@sinclair/typebox';
import { unreadable } from '../../../../core/dataset/document.ts';
import { downloadPages } from '../../../../core/dataset/download-pages.ts';
import { type OptionalField, RawRows } from '../../../../core/dataset/rows.ts';
import { readJson } from '../../../../formats/documents.ts';
import { distinct } from '../../../../lib/collections.ts';
import { countryCode } from '../../../../lib/geo/countries.ts';
import { HOUR, utcDay } from '../../../../lib/time/time.ts';
import { ted } from '../../../../providers/eu-ted.ts';
import { closingOn, cursorOfPage, moneyOf, type Notice, tenderSource } from './tender-source.ts';

const PAGE_SIZE = 100;

const Texts = Type.Array(Type.String());
/** A day and its offset, as in `2026-12-17+01:00`. */
const Day = Type.String({ pattern: '^[0-9]{4}-[0-9]{2}-[0-9]{2}' });
const TedNotice = Type.Object({
  'publication-number': Type.String(),
  'publication-date': Day,
  'notice-title': Type.Optional(Type.Record(Type.String(), Type.String())),
  'notice-type': Type.Optional(Type.String()),
  'buyer-name': Type.Optional(Type.Record(Type.String(), Texts)),
  'buyer-country': Type.Optional(Texts),
  'deadline-receipt-tender-date-lot': Type.Optional(Type.Array(Day)),
  'classification-cpv': Type.Optional(Texts),
  'total-value': Type.Optional(Type.Number()),
  'total-value-cur': Type.Optional(Texts),
});
const Reply = Type.Object({
  notices: RawRows,
  totalNoticeCount: Type.Integer(),
  timedOut: Type.Optional(Type.Boolean()),
});

const inEnglish = <T>(texts: Record<string, T> = {}): T | undefined => texts.eng ?? Object.values(texts)[0];

function toNotice(notice: Static<typeof TedNotice>, optional: OptionalField): Notice {
  const id = notice['publication-number'];
  const title = inEnglish(notice['notice-title']) || id;
  // It reads "Country – category – the buyer's own title".
  const [, sector, ...ownTitle] = title.split(' – ');
  // A notice is open as long as any of its lots.
  const lastDay = notice['deadline-receipt-tender-date-lot']?.toSorted().at(-1);
  const [currency, otherCurrency] = distinct(notice['total-value-cur'] ?? []);
  return {
    id,
    officialUrl: `https://ted.europa.eu/en/notice/-/detail/${encodeURIComponent(id)}`,
    countryCode: countryCode(notice['buyer-country']?.[0] ?? ''),
    title,
    buyer: inEnglish(notice['buyer-name'])?.[0],
    publishedAt: notice['publication-date'].slice(0, 10),
    ...(lastDay && optional('deadline', () => closingOn(lastDay.slice(0, 10), lastDay.slice(10) || 'Z'))),
    noticeType: notice['notice-type'],
    money: otherCurrency ? undefined : moneyOf(notice['total-value'], currency),
    categoryCodes: notice['classification-cpv'] ?? [],
    sectors: sector && ownTitle.length > 0 ? [sector] : [],
    withdrawn: notice['notice-type']?.startsWith('can-'),
  };
}

export const tedTenders = tenderSource({
  provider: ted,
  covers: "The newest notices with a deadline ahead, which are a few days' worth.",
  proof: { level: 'partial', note: 'A search of November 2026 with three notices, without values or notice types.' },
  every: 6 * HOUR,
  accumulates: false,
  fetch: (context) =>
    downloadPages(context, {
      maxPages: 30,
      request: (page) => ({
        name: `notices-${page}.json`,
        url: 'https://api.ted.europa.eu/v3/notices/search',
        headers: { 'content-type': 'application/json' },
        body: JSON.stringify({
          query: `deadline-receipt-tender-date-lot >= ${utcDay(context.now).replaceAll('-', '')} SORT BY publication-date DESC`,
          fields: Object.keys(TedNotice.properties),
          page,
          limit: PAGE_SIZE,
          scope: 'ACTIVE',
          paginationMode: 'PAGE_NUMBER',
          onlyLatestVersions: true,
        }),
      }),
      nextCursor: (page) => cursorOfPage(readJson(page, Reply).notices, PAGE_SIZE),
    }),
  read(document, rows, rules) {
    const { notices, totalNoticeCount, timedOut } = readJson(document, Reply);
    if (timedOut) throw unreadable(document, 'the search timed out before it was whole.');
    return {
      notices: rows.read(document, notices, {
        ...rules,
        from: TedNotice,
        key: (notice) => notice['publication-number'],
        read: toNotice,
      }),
      total: totalNoticeCount,
    };
  },
});
