import { Type } from '@sinclair/typebox';
import { defineSource } from '../../../core/dataset/dataset.ts';
import { soleDocument } from '../../../core/dataset/document.ts';
import { DatedValue } from '../../../core/schema.ts';
import { readText } from '../../../formats/documents.ts';
import { nextRelease } from '../../../lib/time/calendars.ts';
import { DAY, HOUR, newest, parseIso } from '../../../lib/time/time.ts';
import { eia, readEia, weeklyEiaRequest } from '../../../providers/eia.ts';

const SERIES = 'WCRFPUS2';
const WEEKS = 2;
const QUERY = { name: 'production.json', route: 'petroleum/sum/sndw', series: [SERIES], weeks: WEEKS };

/** US field production in million barrels a day, oldest first. The EIA gives thousands. */
export const crudeProduction = defineSource({
  id: 'eia/crude-production',
  covers: 'US crude output.',
  provider: eia,
  needsKey: true,
  proof: { level: 'partial', note: 'Replies for other series. The code WCRFPUS2 is in no recording.' },
  domain: 'energy',
  schema: Type.Array(DatedValue),
  every: 6 * HOUR,
  maxFetchAge: 3 * DAY,
  maxContentAge: nextRelease('week', 9),
  health: { minRows: 1, maxShrink: 0.5 },
  fetch: async ({ download, keys }) => [await download(weeklyEiaRequest(QUERY, keys))],
  claims: (document) => readText(document).includes(`"${SERIES}"`),
  parse(documents, { rows }) {
    const data = readEia(soleDocument(documents), rows)
      .filter(({ series }) => series === SERIES)
      .slice(-WEEKS)
      .map(({ date, value }) => ({ date, value: value / 1000 }));
    return { data, observedAt: newest(data.map(({ date }) => parseIso(date))) };
  },
  countRows: (weeks) => weeks.length,
});
