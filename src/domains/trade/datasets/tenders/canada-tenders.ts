import type { Document } from '../../../../core/dataset/document.ts';
import { requireDay } from '../../../../formats/date-cells.ts';
import { headlineText } from '../../../../formats/feed.ts';
import { readTableRows } from '../../../../formats/table.ts';
import { HOUR } from '../../../../lib/time/time.ts';
import { canadaBuys } from '../../../../providers/canadabuys.ts';
import { closingAt, closingOn, type Notice, tenderSource } from './tender-source.ts';

const COLUMN = {
  id: 'referenceNumber-numeroReference',
  title: 'title-titre-eng',
  frenchTitle: 'title-titre-fra',
  published: 'publicationDate-datePublication',
  closing: 'tenderClosingDate-appelOffresDateCloture',
  status: 'tenderStatus-appelOffresStatut-eng',
  buyer: 'contractingEntityName-nomEntitContractante-eng',
  url: 'noticeURL-URLavis-eng',
  codes: 'unspsc',
  sectors: 'unspscDescription-eng',
  description: 'tenderDescription-descriptionAppelOffres-eng',
} as const;

/** Each value of a list starts with an asterisk. */
const listIn = (cell: string): string[] => cell.split('*').filter(Boolean);

/** The file names no zone. Its times are taken as Ottawa's. */
function closingOf(document: Document, cell: string): Pick<Notice, 'deadline' | 'closesAt'> {
  if (!cell) return {};
  const [, date = cell, hour, minute] = /^(.+)[T ]([01]?\d|2[0-3]):([0-5]\d)(?::[\d.]+)?$/.exec(cell) ?? [];
  const day = requireDay(document, date);
  if (!hour) return closingOn(day, '-05:00');
  const plainTime = { hour: Number(hour), minute: Number(minute) };
  return closingAt(
    Temporal.PlainDate.from(day).toZonedDateTime({ timeZone: 'America/Toronto', plainTime }).epochMilliseconds,
  );
}

export const canadaTenders = tenderSource({
  provider: canadaBuys,
  covers: "All open notices. Their times are taken as Ottawa's.",
  proof: {
    level: 'partial',
    note: "Three real rows of July 2026, with 28 of the 67 columns. Its firewall refuses some programs' User-Agents, and ours is untried.",
  },
  every: 6 * HOUR,
  accumulates: false,
  fetch: async ({ download }) => [
    await download({
      name: 'open-tenders.csv',
      url: 'https://canadabuys.canada.ca/opendata/pub/openTenderNotice-ouvertAvisAppelOffres.csv',
    }),
  ],
  read: (document, rows, rules) => ({
    notices: readTableRows(document, rows, {
      ...rules,
      columns: Object.values(COLUMN),
      key: (row) => row[COLUMN.id],
      read: (row, optional) => ({
        id: row[COLUMN.id],
        officialUrl:
          row[COLUMN.url] ||
          `https://canadabuys.canada.ca/en/tender-opportunities/tender-notice/${encodeURIComponent(row[COLUMN.id])}`,
        countryCode: 'CA',
        title: headlineText(row[COLUMN.title] || row[COLUMN.frenchTitle]),
        description: headlineText(row[COLUMN.description], 400),
        buyer: row[COLUMN.buyer],
        publishedAt: requireDay(document, row[COLUMN.published]),
        ...optional('deadline', () => closingOf(document, row[COLUMN.closing])),
        categoryCodes: listIn(row[COLUMN.codes]),
        sectors: listIn(row[COLUMN.sectors]),
        // The file is of open notices, so one without a status is open.
        withdrawn: !/^(open)?$/i.test(row[COLUMN.status]),
      }),
    }),
  }),
});
