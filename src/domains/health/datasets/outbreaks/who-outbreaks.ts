import { type Static, Type } from '@sinclair/typebox';
import { defineSource } from '../../../../core/dataset/dataset.ts';
import { type Document, soleDocument } from '../../../../core/dataset/document.ts';
import { RawRows } from '../../../../core/dataset/rows.ts';
import { Maybe } from '../../../../core/schema.ts';
import { requireTime } from '../../../../formats/date-cells.ts';
import { readJson } from '../../../../formats/documents.ts';
import { headlineText } from '../../../../formats/feed.ts';
import { optionalText, webUrl } from '../../../../lib/text/text.ts';
import { DAY, HOUR, newest } from '../../../../lib/time/time.ts';
import { whoDon } from '../../../../providers/who-don.ts';
import { countriesAmong, Outbreak, outbreakRecords } from '../../model/outbreak.ts';

const Item = Type.Object({
  DonId: Maybe(Type.String()),
  Title: Maybe(Type.String()),
  OverrideTitle: Maybe(Type.String()),
  UseOverrideTitle: Maybe(Type.Boolean()),
  Summary: Maybe(Type.String()),
  ItemDefaultUrl: Maybe(Type.String()),
  PublicationDateAndTime: Type.String(),
});

const QUERY = `sf_provider=dynamicProvider372&sf_culture=en&$orderby=PublicationDateAndTime%20desc&$top=30&$select=${Object.keys(Item.properties)}`;

/** "Disease - Place", with any dash, or else a comma or "in". The hyphen in "COVID-19" is none of them. */
function splitTitle(title: string): { disease: string; location?: string } {
  const [, disease = title, location] =
    title.match(/^(.+?) ?(?:[–—]| -|- ) ?(.+)$/) ?? title.match(/^(.+?)(?:,| in) (.+)$/) ?? [];
  return { disease, location };
}

function toOutbreak(document: Document, item: Static<typeof Item>): Outbreak {
  const { DonId, Title, OverrideTitle, UseOverrideTitle, ItemDefaultUrl: path } = item;
  const title = headlineText((UseOverrideTitle && OverrideTitle) || Title || OverrideTitle || '');
  const id = optionalText(DonId || path?.replace('/', ''), 150);
  if (!title || !id) throw new Error('it has no title or no id');
  const { disease, location } = splitTitle(title);
  return {
    id,
    title,
    disease,
    location,
    countryCodes: countriesAmong(location ?? ''),
    alertLevel: 'warning',
    summary: headlineText(item.Summary ?? '', 500),
    publishedAt: requireTime(document, item.PublicationDateAndTime),
    sourceName: whoDon.name,
    sourceUrl: path?.startsWith('/')
      ? webUrl(`https://www.who.int/emergencies/disease-outbreak-news/item${path}`)
      : undefined,
  };
}

export const whoOutbreaks = defineSource({
  id: 'who-don',
  covers: 'The 30 latest Disease Outbreak News, however old.',
  provider: whoDon,
  proof: { level: 'real', note: 'Three items of October 2026, from CNalks/health-sources.' },
  domain: 'health',
  schema: Type.Array(Outbreak),
  every: 2 * HOUR,
  maxFetchAge: 2 * DAY,
  // A few a month.
  maxContentAge: 90 * DAY,
  health: { minRows: 1, maxShrink: 0.5, datesMayRegress: true },

  fetch: async ({ download }) => [
    await download({ name: 'news.json', url: `https://www.who.int/api/emergencies/diseaseoutbreaknews?${QUERY}` }),
  ],

  parse(documents, { rows }) {
    const document = soleDocument(documents);
    const data = rows.read(document, readJson(document, Type.Object({ value: RawRows })).value, {
      from: Item,
      key: ({ DonId, Title }) => DonId || Title,
      read: (item) => toOutbreak(document, item),
      datedBy: ({ publishedAt }) => publishedAt,
    });
    return { data, observedAt: newest(data.map(({ publishedAt }) => publishedAt)) };
  },

  countRows: (outbreaks) => outbreaks.length,
  recordLimits: { upTo: 'high', lacks: ['location'] },
  records: outbreakRecords,
});
