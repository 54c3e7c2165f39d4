import { type Static, Type } from '@sinclair/typebox';
import { defineSource } from '../../../core/dataset/dataset.ts';
import type { Document } from '../../../core/dataset/document.ts';
import { EpochMs } from '../../../core/schema.ts';
import { readText } from '../../../formats/documents.ts';
import { type Article, readArticles } from '../../../formats/feed.ts';
import { distinct, distinctBy } from '../../../lib/collections.ts';
import { businessDays, US_HOLIDAYS } from '../../../lib/time/calendars.ts';
import { DAY, HOUR, MINUTE, newest, toIso } from '../../../lib/time/time.ts';
import { downloadFromSec, filingUrl, secEdgar } from '../../../providers/sec-edgar.ts';
import { isCurrentReport, itemOf, leadingItem } from '../model/filing-items.ts';

const PAGE_SIZE = 100;
const MAX_PAGES = 20;
const KEPT_FOR = 7 * DAY;

const CurrentReport = Type.Object({
  accession: Type.String(),
  company: Type.String(),
  cik: Type.String(),
  form: Type.String(),
  filedAtMs: EpochMs,
  items: Type.Array(Type.String()),
});
type CurrentReport = Static<typeof CurrentReport>;

function toReport({ title, summary, publishedAt }: Article): CurrentReport | undefined {
  const [, form = '', company = '', cik] = /^(.+?) - (.+) \((\d{10})\) \([^()]+\)$/.exec(title) ?? [];
  const accession = /AccNo: ?(\d{10}-\d\d-\d{6})/.exec(summary)?.[1];
  if (!cik || !accession || publishedAt === undefined) throw new Error('it lacks a company, a number or a date');
  if (!isCurrentReport(form)) return undefined;
  const items = distinct([...summary.matchAll(/Item (\d\.\d\d):/g)].map(([, code]) => code));
  return { accession, company, cik, form, filedAtMs: publishedAt, items };
}

/** Whether a page is the last, or reaches back to what is stored. */
function endsTheGap(articles: readonly Article[], previous: readonly CurrentReport[] = []): boolean {
  const stored = previous[0]?.filedAtMs ?? 0;
  return articles.length < PAGE_SIZE || articles.some(({ publishedAt }) => publishedAt && publishedAt <= stored);
}

/** The 8-K filings of the past week, newest first. */
export const currentReports = defineSource({
  id: 'sec-edgar/current-reports',
  covers: 'The 8-K filings of 7 days.',
  provider: secEdgar,
  proof: { level: 'real', note: 'A page of 12 December 2025 with all forms, from dgunning/edgartools.' },
  domain: 'companies',
  schema: Type.Array(CurrentReport),
  every: 15 * MINUTE,
  maxFetchAge: 2 * HOUR,
  // The SEC also closes on federal holidays on which markets trade.
  maxContentAge: businessDays(2, US_HOLIDAYS),
  health: { minRows: 1, maxShrink: 0.9 },
  async fetch(context) {
    const pages: Document[] = [];
    while (pages.length < MAX_PAGES) {
      const query = `action=getcurrent&type=8-K&owner=include&count=${PAGE_SIZE}&start=${pages.length * PAGE_SIZE}&output=atom`;
      const page = await downloadFromSec(
        context,
        `current-${pages.length + 1}.xml`,
        `https://www.sec.gov/cgi-bin/browse-edgar?${query}`,
      );
      pages.push(page);
      if (endsTheGap(readArticles(page), context.previous)) break;
    }
    return pages;
  },
  claims: (document) => readText(document).includes('getcurrent'),
  parse(documents, { previous, now, rows }) {
    const pages = documents.map((document) => ({ document, articles: readArticles(document) }));
    const fresh = pages.flatMap(({ document, articles }) =>
      rows.read(document, articles, {
        key: ({ title }) => title,
        read: toReport,
        datedBy: ({ filedAtMs }) => filedAtMs,
      }),
    );
    // A joint filing is listed once for each party. The stored one comes first, so that its company stays the same.
    const reports = distinctBy([...(previous ?? []), ...fresh], ({ accession }) => accession);
    const data = reports
      .filter(({ filedAtMs }) => filedAtMs > now - KEPT_FOR)
      .sort((a, b) => b.filedAtMs - a.filedAtMs);
    const hasGap = previous?.[0] && !pages.some(({ articles }) => endsTheGap(articles, previous));
    return {
      data,
      observedAt: newest(reports.map(({ filedAtMs }) => filedAtMs)),
      missing: hasGap ? `Some filings after ${toIso(previous[0]?.filedAtMs ?? now)} were not fetched.` : undefined,
      note: `The oldest filing held is of ${toIso(data.at(-1)?.filedAtMs ?? now)}.`,
    };
  },
  countRows: (reports) => reports.length,
  recordLimits: { upTo: 'high', lacks: ['location', 'countries'] },
  // Votes, exhibits and routine disclosures would swamp the ledger.
  records: (reports) =>
    reports.flatMap(({ accession, company, cik, form, filedAtMs, items }) => {
      const { description, severity } = leadingItem(items);
      if (severity === 'info') return [];
      return {
        key: accession,
        category: 'filing',
        title: `${company}: ${description}`,
        summary: `Form ${form}. ${items.map((code) => `Item ${code}: ${itemOf(code).description}.`).join(' ')}`,
        url: filingUrl(cik, accession),
        occurredAt: filedAtMs,
        // Filing with the SEC does not say where a company is.
        countries: [],
        severity,
      };
    }),
});
