import { type Static, Type } from '@sinclair/typebox';
import { defineSource, type Source } from '../../../../core/dataset/dataset.ts';
import type { Document } from '../../../../core/dataset/document.ts';
import type { Provider } from '../../../../core/dataset/provider.ts';
import type { RecordDraft } from '../../../../core/dataset/record.ts';
import type { RowReader, RowRules } from '../../../../core/dataset/rows.ts';
import { CountryCode, EpochMs } from '../../../../core/schema.ts';
import { distinct, distinctBy } from '../../../../lib/collections.ts';
import { cleanText, compareText, formatCount, optionalText, quote, webUrl } from '../../../../lib/text/text.ts';
import { DAY, newest, parseIso, toIso } from '../../../../lib/time/time.ts';

export const Money = Type.Object({ amount: Type.Number(), currency: Type.String() });

const Tender = Type.Object({
  id: Type.String(),
  officialUrl: Type.Optional(Type.String()),
  countryCode: Type.Optional(CountryCode),
  region: Type.Optional(Type.String()),
  title: Type.String(),
  description: Type.Optional(Type.String()),
  buyer: Type.Optional(Type.String()),
  publishedAt: Type.String(),
  /** A day alone where the notice gives no hour or no zone. */
  deadline: Type.Optional(Type.String()),
  closesAt: Type.Optional(EpochMs),
  noticeType: Type.Optional(Type.String()),
  money: Type.Optional(Money),
  categoryCodes: Type.Array(Type.String()),
  sectors: Type.Array(Type.String()),
});
export type Tender = Static<typeof Tender>;
type Closing = Pick<Tender, 'deadline' | 'closesAt'>;

/** `withdrawn` is a notice that is cancelled, awarded or otherwise no call for bids. */
export type Notice = Tender & { readonly withdrawn?: boolean };

const MOST_KEPT = 3000;
const KEPT_WITHOUT_DEADLINE = 30 * DAY;
/** Buyers can date a notice a little ahead. */
const MOST_AHEAD = 30 * DAY;

export function closingAt(time: number): Closing {
  return { deadline: toIso(time), closesAt: time };
}

/** Open until the day ends. */
export function closingOn(day: string, offset = 'Z'): Closing {
  const closesAt = parseIso(`${day}T23:59:59${offset}`);
  if (closesAt === undefined) throw new Error(`${quote(day)} is not a date`);
  return { deadline: day, closesAt };
}

/** A page that is full has a next one. Its last row tells it from a page that is sent again. */
export function cursorOfPage(rows: readonly unknown[], pageSize: number): string | undefined {
  return rows.length < pageSize ? undefined : JSON.stringify(rows.at(-1));
}

/** Buyers enter 0 or 1 where they must give a value and have none. */
export function moneyOf(amount: number | null | undefined, currency: string | null | undefined): Tender['money'] {
  return amount && amount > 1 && currency && /^[A-Z]{3}$/.test(currency) ? { amount, currency } : undefined;
}

export function isOpen({ closesAt, publishedAt }: Tender, at: number): boolean {
  return (closesAt ?? Date.parse(publishedAt) + KEPT_WITHOUT_DEADLINE) >= at;
}

function cleaned({ withdrawn: _, ...tender }: Notice): Tender {
  const few = (texts: string[]): string[] => distinct(texts.map((text) => optionalText(text, 80))).slice(0, 8);
  return {
    ...tender,
    id: cleanText(tender.id, 100),
    officialUrl: webUrl(tender.officialUrl),
    region: optionalText(tender.region, 60),
    title: cleanText(tender.title, 300),
    description: optionalText(tender.description, 400),
    buyer: optionalText(tender.buyer, 200),
    noticeType: optionalText(tender.noticeType, 60),
    categoryCodes: few(tender.categoryCodes),
    sectors: few(tender.sectors),
  };
}

function toRecord({ id, title, buyer, deadline, money, officialUrl, publishedAt, countryCode }: Tender): RecordDraft {
  const facts = [
    buyer && `Buyer: ${buyer}.`,
    money && `Estimate: ${formatCount(Math.round(money.amount))} ${money.currency}.`,
    deadline && `Closes ${deadline}.`,
  ];
  return {
    key: id,
    category: 'tender',
    title,
    summary: facts.filter(Boolean).join(' '),
    url: officialUrl,
    occurredAt: parseIso(publishedAt),
    countries: countryCode ? [countryCode] : [],
    severity: 'info',
  };
}

const WholeNotice = Type.Object({
  ...Tender.properties,
  id: Type.String({ minLength: 1 }),
  title: Type.String({ minLength: 1 }),
});

/** The row rules that hold for every portal. */
type NoticeRules = Pick<RowRules<unknown, Notice>, 'to' | 'datedBy'>;

function noticeRules(now: number): NoticeRules {
  return {
    to: WholeNotice,
    datedBy({ publishedAt }) {
      const time = parseIso(publishedAt);
      if (time === undefined) throw new Error(`${quote(publishedAt)} is not a date`);
      return time > now + MOST_AHEAD ? time : undefined;
    },
  };
}

interface Declaration extends Required<Pick<Source, 'every' | 'fetch' | 'covers' | 'proof'>> {
  readonly provider: Provider;
  /** Set where a run fetches only the newest notices, so that earlier ones are kept until they close. */
  readonly accumulates: boolean;
  /** `total` is how many notices the provider has for the request, on all its pages. */
  read(document: Document, rows: RowReader, rules: NoticeRules): { notices: Notice[]; total?: number };
}

export function tenderSource({ provider, accumulates, read, ...declared }: Declaration): Source<Tender[]> {
  return defineSource({
    id: provider.id,
    provider,
    domain: 'trade',
    schema: Type.Array(Tender),
    ...declared,
    maxFetchAge: 4 * declared.every,
    // Offices close for Easter and over Christmas.
    maxContentAge: 6 * DAY,
    health: { minRows: 5, maxShrink: 0.5, datesMayRegress: true },
    parse(documents, { previous = [], now, rows }) {
      const pages = documents.map((document) => read(document, rows, noticeRules(now)));
      const arrived = distinctBy(
        pages.flatMap(({ notices }) => notices),
        ({ id }) => id,
      );
      const known = distinctBy<Notice>([...arrived, ...(accumulates ? previous : [])], ({ id }) => id);
      const open = known
        .filter((notice) => !notice.withdrawn && isOpen(notice, now))
        .sort((a, b) => compareText(b.publishedAt, a.publishedAt) || compareText(a.id, b.id));
      const data = open.slice(0, MOST_KEPT).map(cleaned);
      const isSample = (pages[0]?.total ?? 0) > arrived.length + rows.skippedCount || open.length > MOST_KEPT;
      return {
        data,
        observedAt: newest(known.map(({ publishedAt }) => Date.parse(publishedAt)).filter((time) => time <= now)),
        note:
          isSample || accumulates
            ? `Holds ${formatCount(data.length)} recent notices, which may not be all that are open.`
            : undefined,
      };
    },
    countRows: (tenders) => tenders.length,
    recordLimits: { upTo: 'info', lacks: ['location'] },
    records: (tenders) => tenders.map(toRecord),
  });
}
