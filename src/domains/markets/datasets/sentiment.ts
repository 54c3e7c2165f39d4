import { Type } from '@sinclair/typebox';
import { defineSource } from '../../../core/dataset/dataset.ts';
import { soleDocument, unreadable } from '../../../core/dataset/document.ts';
import { RawRows } from '../../../core/dataset/rows.ts';
import { Maybe } from '../../../core/schema.ts';
import { requireTime } from '../../../formats/date-cells.ts';
import { readJson } from '../../../formats/documents.ts';
import { round } from '../../../lib/numbers.ts';
import { cleanText } from '../../../lib/text/text.ts';
import { businessDays, US_HOLIDAYS } from '../../../lib/time/calendars.ts';
import { DAY, HOUR, SECOND } from '../../../lib/time/time.ts';
import { alternativeMe } from '../../../providers/alternative-me.ts';
import { cnnFearGreed } from '../../../providers/cnn-fear-greed.ts';

const gauge = { value: Type.Number({ minimum: 0, maximum: 100 }), label: Type.String() };
const Digits = Type.String({ pattern: '^[0-9]+$' });
const CryptoReply = Type.Object({ data: RawRows });
const CryptoDay = Type.Object({
  value: Digits,
  value_classification: Type.String({ minLength: 1 }),
  timestamp: Digits,
});

export const cryptoSentiment = defineSource({
  id: 'alternative-me',
  covers: "The crypto market's fear and greed.",
  provider: alternativeMe,
  proof: { level: 'real', note: 'A recorded reply of the same address.' },
  domain: 'markets',
  schema: Type.Object(gauge),
  every: 3 * HOUR,
  maxFetchAge: DAY,
  maxContentAge: 2 * DAY,
  health: { minRows: 1, maxShrink: 0 },
  fetch: async ({ download }) => [
    await download({ name: 'fng.json', url: 'https://api.alternative.me/fng/?limit=2&format=json' }),
  ],
  parse(documents, { rows }) {
    const document = soleDocument(documents);
    const [latest] = rows.read(document, readJson(document, CryptoReply).data, {
      from: CryptoDay,
      read: ({ value, value_classification: label, timestamp }) => ({
        data: { value: Number(value), label: cleanText(label, 20) },
        observedAt: Number(timestamp) * SECOND,
      }),
      to: Type.Object({ data: Type.Object(gauge) }),
      datedBy: ({ observedAt }) => observedAt,
    });
    if (!latest) throw unreadable(document, 'it has no value.');
    return latest;
  },
  countRows: () => 1,
});

const CnnReply = Type.Object({
  fear_and_greed: Type.Object({ score: Type.Number(), rating: Type.String(), timestamp: Type.String() }),
  put_call_options: Maybe(Type.Object({ data: RawRows })),
});

/** CNN refuses programs, so the operator saves https://production.dataviz.cnn.io/index/fearandgreed/graphdata and ingests it. */
export const stockSentiment = defineSource({
  id: 'cnn-fear-greed',
  covers: "CNN's index and its put/call ratio.",
  provider: cnnFearGreed,
  proof: { level: 'real', note: 'The file of 15 May 2026.' },
  domain: 'markets',
  schema: Type.Object({ ...gauge, putCallRatio: Type.Optional(Type.Number()) }),
  every: DAY,
  maxFetchAge: 4 * DAY,
  maxContentAge: businessDays(1, US_HOLIDAYS),
  health: { minRows: 1, maxShrink: 0 },
  parse(documents, { rows }) {
    const document = soleDocument(documents);
    const { fear_and_greed: index, put_call_options } = readJson(document, CnnReply);
    const [ratio] = rows.read(document, put_call_options?.data.slice(-1) ?? [], {
      from: Type.Object({ y: Type.Number({ exclusiveMinimum: 0 }) }),
      key: () => 'the put/call ratio',
      read: ({ y }) => y,
    });
    return {
      data: {
        value: round(index.score, 1),
        label: cleanText(index.rating, 20),
        putCallRatio: ratio && round(ratio, 3),
      },
      observedAt: requireTime(document, index.timestamp),
    };
  },
  countRows: () => 1,
});
