import { type Static, Type } from '@sinclair/typebox';
import type { Document } from '../../../../core/dataset/document.ts';
import { downloadPages } from '../../../../core/dataset/download-pages.ts';
import { type OptionalField, RawRows } from '../../../../core/dataset/rows.ts';
import { requireDay } from '../../../../formats/date-cells.ts';
import { readJson } from '../../../../formats/documents.ts';
import { countryCode } from '../../../../lib/geo/countries.ts';
import { parseNumber } from '../../../../lib/numbers.ts';
import { HOUR, utcDay } from '../../../../lib/time/time.ts';
import { worldBankProcurement } from '../../../../providers/worldbank-procurement.ts';
import { closingOn, cursorOfPage, moneyOf, type Notice, tenderSource } from './tender-source.ts';

const PAGE_SIZE = 100;
const CALLS_FOR_BIDS = ['Invitation for Bids', 'Invitation for Prequalification', 'Request for Expression of Interest'];
/** Where the Bank's code is not ISO's. */
const OWN_CODES = new Map(Object.entries({ GZ: 'PS', RY: 'YE', TP: 'TL', YF: 'RS', ZR: 'CD' }));

const Text = Type.Optional(Type.String());
const BankNotice = Type.Object({
  id: Type.String(),
  notice_type: Type.String({ minLength: 1 }),
  noticedate: Type.String(),
  notice_status: Text,
  submission_deadline_date: Text,
  project_ctry_code: Text,
  project_ctry_name: Text,
  project_name: Text,
  regionname: Text,
  agency_name: Text,
  bid_description: Text,
  bid_estimate_amount: Text,
  bid_currency_code: Text,
  sector: Type.Optional(Type.Array(Type.Object({ sector_description: Text }))),
});
const Reply = Type.Object({ total: Type.String(), procnotices: RawRows });

function toNotice(document: Document, notice: Static<typeof BankNotice>, optional: OptionalField): Notice {
  const lastDay = notice.submission_deadline_date?.slice(0, 10);
  const code = notice.project_ctry_code ?? '';
  return {
    id: notice.id,
    officialUrl: `https://projects.worldbank.org/en/projects-operations/procurement-detail/${encodeURIComponent(notice.id)}`,
    countryCode: OWN_CODES.get(code) ?? countryCode(notice.project_ctry_name ?? '') ?? countryCode(code),
    region: notice.regionname,
    title: notice.bid_description || notice.project_name || notice.id,
    description: notice.project_name,
    buyer: notice.agency_name,
    publishedAt: requireDay(document, notice.noticedate),
    // The hour is in a field of its own, with no zone.
    ...(lastDay && optional('deadline', () => closingOn(lastDay))),
    noticeType: notice.notice_type,
    money: moneyOf(parseNumber(notice.bid_estimate_amount), notice.bid_currency_code),
    categoryCodes: [],
    sectors: notice.sector?.flatMap(({ sector_description }) => sector_description ?? []) ?? [],
    withdrawn: !CALLS_FOR_BIDS.includes(notice.notice_type) || /cancel|draft/i.test(notice.notice_status ?? ''),
  };
}

export const worldBankTenders = tenderSource({
  provider: worldBankProcurement,
  covers: 'Up to 2,000 open calls, the soonest to close.',
  proof: { level: 'real', note: 'A search of September 2026, cut to two notices.' },
  every: 6 * HOUR,
  accumulates: false,
  fetch: (context) =>
    downloadPages(context, {
      maxPages: 20,
      request(page) {
        const query = new URLSearchParams({
          format: 'json',
          rows: String(PAGE_SIZE),
          os: String((page - 1) * PAGE_SIZE),
          srt: 'submission_deadline_date',
          order: 'asc',
          deadline_strdate: utcDay(context.now),
          notice_type_exact: CALLS_FOR_BIDS.join('^'),
          // The default fields hold people's contact details.
          fl: Object.keys(BankNotice.properties).join(','),
        });
        return { name: `notices-${page}.json`, url: `https://search.worldbank.org/api/v2/procnotices?${query}` };
      },
      nextCursor: (page) => cursorOfPage(readJson(page, Reply).procnotices, PAGE_SIZE),
    }),
  read(document, rows, rules) {
    const { total, procnotices } = readJson(document, Reply);
    const notices = rows.read(document, procnotices, {
      ...rules,
      from: BankNotice,
      key: ({ id }) => id,
      read: (notice, optional) => toNotice(document, notice, optional),
    });
    return { notices, total: parseNumber(total) };
  },
});
