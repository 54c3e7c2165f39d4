import { Type } from '@sinclair/typebox';
import { defineSource } from '../../../core/dataset.ts';
import { requireTime } from '../../../core/dated.ts';
import { readJson, soleDocument, unreadable } from '../../../core/document.ts';
import { businessDays, US_HOLIDAYS } from '../../../lib/calendars.ts';
import { round } from '../../../lib/numbers.ts';
import { cleanText } from '../../../lib/text.ts';
import { DAY, HOUR, SECOND } from '../../../lib/time.ts';
import { alternativeMe } from '../../../providers/alternative-me.ts';
import { cnnFearGreed } from '../../../providers/cnn-fear-greed.ts';

const gauge = { value: Type.Number({ minimum: 0, maximum: 100 }), label: Type.String() };
const Digits = Type.String({ pattern: '^[0-9]+$' });
const CryptoReply = Type.Object({
  data: Type.Array(Type.Object({ value: Digits, value_classification: Type.String(), timestamp: Digits })),
});

export const cryptoSentiment = defineSource({
  id: 'alternative-me',
  provider: alternativeMe,
  domain: 'markets',
  schema: Type.Object(gauge),
  every: 3 * HOUR,
  maxFetchAge: DAY,
  maxContentAge: 2 * DAY,
  health: { minRows: 1, maxShrink: 0 },
  fetch: async ({ download }) => [
    await download({ name: 'fng.json', url: 'https://api.alternative.me/fng/?limit=1&format=json' }),
  ],
  parse(documents) {
    const document = soleDocument(documents);
    const [latest] = readJson(document, CryptoReply).data;
    if (!latest) throw unreadable(document, 'it has no value.');
    return {
      data: { value: Number(latest.value), label: cleanText(latest.value_classification, 20) },
      observedAt: Number(latest.timestamp) * SECOND,
    };
  },
  countRows: () => 1,
});

const CnnReply = Type.Object({
  fear_and_greed: Type.Object({ score: Type.Number(), rating: Type.String(), timestamp: Type.String() }),
  put_call_options: Type.Optional(Type.Object({ data: Type.Array(Type.Object({ y: Type.Number() })) })),
});

export const stockSentiment = defineSource({
  id: 'cnn-fear-greed',
  provider: cnnFearGreed,
  domain: 'markets',
  schema: Type.Object({ ...gauge, putCallRatio: Type.Optional(Type.Number()) }),
  every: HOUR,
  maxFetchAge: 12 * HOUR,
  maxContentAge: businessDays(1, US_HOLIDAYS),
  health: { minRows: 1, maxShrink: 0 },
  fetch: async ({ download }) => [
    await download({ name: 'graphdata.json', url: 'https://production.dataviz.cnn.io/index/fearandgreed/graphdata' }),
  ],
  parse(documents) {
    const document = soleDocument(documents);
    const { fear_and_greed: index, put_call_options } = readJson(document, CnnReply);
    const ratio = put_call_options?.data.at(-1)?.y;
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
