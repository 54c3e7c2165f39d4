import { Type } from '@sinclair/typebox';
import { defineSource } from '../../../../core/dataset/dataset.ts';
import { soleDocument } from '../../../../core/dataset/document.ts';
import { type Article, readArticles } from '../../../../formats/feed.ts';
import { cleanText } from '../../../../lib/text/text.ts';
import { DAY, HOUR, utcDay } from '../../../../lib/time/time.ts';
import { ecdc } from '../../../../providers/ecdc.ts';
import { Outbreak } from '../../model/outbreak.ts';

function toReport({ title, summary, link, publishedAt }: Article): Outbreak {
  if (!title || !publishedAt) throw new Error('it has no title or no date');
  return {
    id: `ecdc-${link?.split('/').at(-1) ?? utcDay(publishedAt)}`,
    title,
    countryCodes: [],
    alertLevel: 'watch',
    summary: cleanText(summary, 700),
    publishedAt,
    sourceName: ecdc.name,
    sourceUrl: link,
  };
}

/** Weekly digests, the newest first. They have no one disease or country. */
export const ecdcReports = defineSource({
  id: 'ecdc',
  covers: 'The latest weekly threats report, as one row.',
  provider: ecdc,
  proof: { level: 'real', note: 'Two items of the feed of 22 October 2026, from Deasus/health-feeds.' },
  domain: 'health',
  schema: Type.Array(Outbreak),
  every: 6 * HOUR,
  maxFetchAge: 2 * DAY,
  // It rests over the new year.
  maxContentAge: 24 * DAY,
  health: { minRows: 1, maxShrink: 0.8, datesMayRegress: true },

  fetch: async ({ download }) => [
    await download({ name: 'feed.xml', url: 'https://www.ecdc.europa.eu/en/taxonomy/term/1505/feed' }),
  ],

  parse(documents, { now, rows }) {
    const document = soleDocument(documents);
    const data = rows.read(document, readArticles(document, { now }), {
      key: ({ title, link }) => title || link,
      read: toReport,
      datedBy: ({ publishedAt }) => publishedAt,
    });
    data.sort((a, b) => b.publishedAt - a.publishedAt);
    return { data, observedAt: data[0]?.publishedAt };
  },

  countRows: (reports) => reports.length,
});
