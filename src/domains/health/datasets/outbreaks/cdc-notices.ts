import { Type } from '@sinclair/typebox';
import { defineSource } from '../../../../core/dataset/dataset.ts';
import { soleDocument } from '../../../../core/dataset/document.ts';
import { type Article, readArticles } from '../../../../formats/feed.ts';
import { cleanText, fold } from '../../../../lib/text/text.ts';
import { DAY, HOUR, newest } from '../../../../lib/time/time.ts';
import { cdcTravelNotices } from '../../../../providers/cdc-travel-notices.ts';
import { countriesAmong, Outbreak, outbreakRecords } from '../../model/outbreak.ts';

const LEVELS = ['watch', 'warning', 'alert', 'alert'] as const;

function toOutbreak({ title, summary, link, publishedAt }: Article): Outbreak {
  const [, level, subject = ''] = title.match(/^(?:Level (\S+) ?[-–:] ?)?(.*)$/) ?? [];
  const alertLevel = LEVELS[Number(level) - 1] ?? LEVELS[Number(link?.match(/\/level(\d)\//)?.[1]) - 1];
  if (!subject || !alertLevel || !publishedAt) throw new Error('it has no title, level or date');
  const [, disease = subject.replace(/^Global /, ''), place] = subject.match(/^(.+?) in (.+)$/) ?? [];
  // The list is repeated, and only the last copy is whole.
  const [text = '', ...lists] = summary.split('Country List :');
  return {
    // The rest of the link changes with the level.
    id: `cdc-${link?.replace(/\/$/, '').split('/').at(-1) ?? fold(subject).replace(/\W+/g, '-')}`,
    title,
    disease,
    location: place ?? (subject.startsWith('Global ') ? 'Global' : undefined),
    countryCodes: countriesAmong(lists.at(-1) ?? place ?? ''),
    alertLevel,
    summary: cleanText(text),
    publishedAt,
    sourceName: cdcTravelNotices.name,
    sourceUrl: link,
  };
}

/** The notices in force, however old. */
export const cdcNotices = defineSource({
  id: 'cdc-travel-notices',
  covers: 'The US travel health notices in force.',
  provider: cdcTravelNotices,
  proof: { level: 'real', note: 'Five notices of October 2026, from Deasus/health-feeds.' },
  domain: 'health',
  schema: Type.Array(Outbreak),
  every: 2 * HOUR,
  maxFetchAge: 2 * DAY,
  maxContentAge: 120 * DAY,
  health: { minRows: 1, maxShrink: 0.5, datesMayRegress: true },

  fetch: async ({ download }) => [
    await download({ name: 'notices.xml', url: 'https://wwwnc.cdc.gov/travel/rss/notices.xml' }),
  ],

  parse(documents, { now, rows }) {
    const document = soleDocument(documents);
    const data = rows.read(document, readArticles(document, { now }), {
      key: ({ title, link }) => title || link,
      read: toOutbreak,
      // Only the day means anything, and its US midnight can be ahead of us.
      datedBy: ({ publishedAt }) => publishedAt - DAY,
    });
    return { data, observedAt: newest(data.map(({ publishedAt }) => publishedAt).filter((time) => time <= now)) };
  },

  countRows: (outbreaks) => outbreaks.length,
  recordLimits: { upTo: 'high', lacks: ['location'] },
  records: outbreakRecords,
});
