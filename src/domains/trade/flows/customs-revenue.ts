import { type Static, Type } from '@sinclair/typebox';
import { defineSource } from '../../../core/dataset.ts';
import { requireTime } from '../../../core/dated.ts';
import { readJson, readText, soleDocument } from '../../../core/document.ts';
import type { OperationContext } from '../../../core/operation.ts';
import { nextRelease } from '../../../lib/calendars.ts';
import { parseNumber, round } from '../../../lib/numbers.ts';
import { compareText } from '../../../lib/text.ts';
import { DAY, HOUR, parseIso, toIso, utcDay } from '../../../lib/time.ts';
import { fiscalData, fiscalDataUrl } from '../../../providers/us-treasury-fiscaldata.ts';

const LINE = 'Customs Duties';

const Row = Type.Object({
  record_date: Type.String(),
  classification_desc: Type.Optional(Type.String()),
  current_month_rcpt_outly_amt: Type.String(),
  current_fytd_rcpt_outly_amt: Type.String(),
  record_fiscal_year: Type.String(),
});

const Billions = Type.Optional(Type.Number({ description: 'Billions of US dollars, net of refunds.' }));
const Month = Type.Object({
  recordDate: Type.String(),
  calendarYear: Type.Integer(),
  calendarMonth: Type.Integer(),
  fiscalYear: Type.Integer(),
  monthlyAmountBillions: Billions,
  fytdAmountBillions: Billions,
});
export const CustomsRevenue = Type.Object({
  months: Type.Array(Month),
  fetchedAt: Type.Optional(Type.String()),
  upstreamUnavailable: Type.Boolean(),
});

function billionsIn(dollars: string): number | undefined {
  const amount = parseNumber(dollars);
  return amount === undefined ? undefined : round(amount / 1e9, 3);
}

/** Oldest first. */
export const customsRevenue = defineSource({
  id: 'us-treasury-fiscaldata/customs',
  provider: fiscalData,
  domain: 'trade',
  schema: Type.Array(Month),
  every: 12 * HOUR,
  maxFetchAge: 2 * DAY,
  // The statement comes on the eighth working day, and September's some weeks later.
  maxContentAge: nextRelease('month', 30),
  health: { minRows: 12, maxShrink: 0.2 },
  fetch: async ({ download }) => [
    await download({
      name: 'customs.json',
      url: fiscalDataUrl('v1/accounting/mts/mts_table_9', {
        fields: Object.keys(Row.properties).join(','),
        filter: `classification_desc:eq:${LINE}`,
        'page[size]': '48',
      }),
    }),
  ],
  claims: (document) => readText(document).includes('current_month_rcpt_outly_amt'),
  parse(documents) {
    const document = soleDocument(documents);
    const data = readJson(document, Type.Object({ data: Type.Array(Row) }))
      .data.filter(({ classification_desc = LINE }) => classification_desc === LINE)
      .map((row) => {
        const recordDate = utcDay(requireTime(document, row.record_date));
        return {
          recordDate,
          calendarYear: Number(recordDate.slice(0, 4)),
          calendarMonth: Number(recordDate.slice(5, 7)),
          fiscalYear: Number(row.record_fiscal_year),
          monthlyAmountBillions: billionsIn(row.current_month_rcpt_outly_amt),
          fytdAmountBillions: billionsIn(row.current_fytd_rcpt_outly_amt),
        };
      })
      .sort((a, b) => compareText(a.recordDate, b.recordDate));
    return { data, observedAt: parseIso(data.at(-1)?.recordDate ?? '') };
  },
  countRows: (months) => months.length,
});

/** A limit keeps the newest months. */
export function customsLabel(context: OperationContext, limit: number): Static<typeof CustomsRevenue> | null {
  const reading = context.read(customsRevenue);
  if (!reading.ok) return null;
  const months = context.take(customsRevenue, reading.data.toReversed(), limit).reverse();
  return { months, fetchedAt: toIso(reading.fetchedAt), upstreamUnavailable: false };
}
