import { Type } from '@sinclair/typebox';
import { defineSource, type ProviderRequest } from '../../../../core/dataset/dataset.ts';
import type { Document } from '../../../../core/dataset/document.ts';
import type { OperatorList } from '../../../../core/dataset/operator-list.ts';
import { inTurn, readParts } from '../../../../core/dataset/parts.ts';
import { type Place, placeList } from '../../../../core/dataset/place-list.ts';
import type { RowReader } from '../../../../core/dataset/rows.ts';
import { UsageError } from '../../../../core/errors.ts';
import { amountIn } from '../../../../formats/number-cells.ts';
import { readTableRows } from '../../../../formats/table.ts';
import { distinct } from '../../../../lib/collections.ts';
import { cleanText, quote } from '../../../../lib/text/text.ts';
import { DAY, HOUR, parseIso, utcYear } from '../../../../lib/time/time.ts';
import { epaRadnet } from '../../../../providers/epa-radnet.ts';
import { BASELINE_SPAN, baselineBefore, liveStations, type Sample, Station } from '../../model/radiation/station.ts';

const [NAME, TIME, DOSE] = ['LOCATION_NAME', 'SAMPLE COLLECTION TIME', 'DOSE EQUIVALENT RATE (nSv/h)'] as const;

/** The files have no coordinates. These are the cities' centres, model-labelled. */
const cities = placeList({
  name: 'radnet-monitors',
  description: 'the EPA RadNet monitors to read, named as in "CA: LOS ANGELES"',
  maxItems: 150,
  defaults: {
    'AK: ANCHORAGE': [61.2, -149.9],
    'CA: LOS ANGELES': [34.1, -118.2],
    'CA: SAN FRANCISCO': [37.8, -122.4],
    'DC: WASHINGTON': [38.9, -77],
    'HI: HONOLULU': [21.3, -157.9],
    'IL: CHICAGO': [41.9, -87.6],
    'MA: BOSTON': [42.4, -71.1],
    'NY: ALBANY': [42.7, -73.8],
    'PA: PHILADELPHIA': [40, -75.2],
    'TX: HOUSTON': [29.8, -95.4],
    'WA: SEATTLE': [47.6, -122.3],
  },
  demoNames: ['TX: HOUSTON', 'WA: SEATTLE'],
});

export const radnetMonitors: OperatorList<Place> = {
  ...cities,
  fromWords(words) {
    const place = cities.fromWords(words);
    const [, state, city] = place.name.toUpperCase().match(/^([A-Z]{2})[:/ ]+(.+)$/) ?? [];
    if (!city)
      throw new UsageError(`${quote(place.name)} is not a monitor. Give its state first, as in "AZ: PHOENIX".`);
    return { ...place, name: `${state}: ${city}` };
  },
};

function requestFor({ name }: Place, year: number): ProviderRequest {
  const path = name.split(': ').map(encodeURIComponent).join('/');
  const url = `https://radnet.epa.gov/cdx-radnet-rest/api/rest/csv/${year}/fixed/${path}`;
  return { name: `${name.replace(/\W+/g, '-')}-${year}.csv`, url };
}

/** Month first and in UTC. A spreadsheet may have dropped the leading zeros and the seconds. */
function timeOf(text: string): number | undefined {
  const [, month, day, year, hour, rest] = text.match(/^(\d\d?)\/(\d\d?)\/(\d{4}) (\d\d?)(:\d\d(?::\d\d)?)$/) ?? [];
  const padded = (digits = ''): string => digits.padStart(2, '0');
  return parseIso(year ? `${year}-${padded(month)}-${padded(day)}T${padded(hour)}${rest}` : text);
}

function readSamples(document: Document, rows: RowReader, monitors: readonly Place[]): (Sample & { monitor: Place })[] {
  return readTableRows(document, rows, {
    columns: [NAME, TIME, DOSE, 'STATUS'],
    read(row) {
      const monitor = monitors.find(({ name }) => name === cleanText(row[NAME]).toUpperCase());
      if (!monitor) throw new Error(`${quote(row[NAME])} has no position. Add it with "radnet-monitors add"`);
      const at = timeOf(row[TIME]);
      if (at === undefined) throw new Error(`${quote(row[TIME])} is not a time such as 03/31/2026 14:06:00`);
      // The dose is blank in some hours.
      const value = amountIn(document, row[DOSE]);
      return value && row.STATUS.toUpperCase() === 'APPROVED' ? { monitor, at, value } : undefined;
    },
    datedBy: ({ at }) => at,
  });
}

function toStation({ name, ...location }: Place, samples: readonly Sample[]): Station {
  const { at, value } = samples.reduce((latest, sample) => (sample.at > latest.at ? sample : latest));
  return {
    id: `epa:${name.replace(/\W+/g, '-').toLowerCase()}`,
    locationName: name,
    countryCode: 'US',
    location,
    observedAt: at,
    value,
    reportedValue: value,
    reportedUnit: 'nSv/h',
    baseline: baselineBefore(at, samples),
  };
}

export const radnetStations = defineSource({
  id: 'epa-radnet',
  covers:
    "The 11 US monitors that `worldmonitor radnet-monitors` lists, which report in nSv/h. A position is its city's centre, model-labelled.",
  provider: epaRadnet,
  proof: {
    level: 'none',
    note: 'Written from rows that its users quote. They report the same address and columns in November 2026.',
  },
  domain: 'hazards',
  schema: Type.Array(Station),
  // Each file is a whole year of one monitor, and changes a few times a day.
  every: HOUR,
  maxFetchAge: 4 * HOUR,
  maxContentAge: 2 * DAY,
  health: { minRows: 1, maxShrink: 1, datesMayRegress: true },
  lists: [radnetMonitors],

  fetch({ tryDownload, list, now }) {
    const years = distinct([now - BASELINE_SPAN, now].map(utcYear));
    const requests = list(radnetMonitors).flatMap((monitor) => years.map((year) => requestFor(monitor, year)));
    return inTurn(requests, tryDownload);
  },

  parse(documents, { list, previous = [], rows }) {
    const monitors = list(radnetMonitors);
    const samples = readParts(documents, (document) => readSamples(document, rows, monitors)).flat();
    const current = [...Map.groupBy(samples, ({ monitor }) => monitor)].map(([monitor, own]) =>
      toStation(monitor, own),
    );
    const stillListed = previous.filter(({ locationName }) => monitors.some(({ name }) => name === locationName));
    const parsed = liveStations(current, stillListed);
    const heard = parsed.data.filter((station) => current.includes(station)).map(({ locationName }) => locationName);
    const silent = monitors.map(({ name }) => name).filter((name) => !heard.includes(name));
    return { ...parsed, missing: silent.length > 0 ? `No new dose rate from ${silent.join(', ')}.` : undefined };
  },

  countRows: (stations) => stations.length,
});
