import { type Static, Type } from '@sinclair/typebox';
import { defineSource } from '../../../core/dataset/dataset.ts';
import { type Document, unreadable } from '../../../core/dataset/document.ts';
import type { OperatorList } from '../../../core/dataset/operator-list.ts';
import { inTurn, readParts } from '../../../core/dataset/parts.ts';
import { RawRows, type RowReader } from '../../../core/dataset/rows.ts';
import { UsageError } from '../../../core/errors.ts';
import { EpochMs, Maybe } from '../../../core/schema.ts';
import { readJson } from '../../../formats/documents.ts';
import { distinct, distinctBy } from '../../../lib/collections.ts';
import { cleanText, quote } from '../../../lib/text/text.ts';
import { DAY, HOUR, MINUTE, parseIso } from '../../../lib/time/time.ts';
import { bearerHeader } from '../../../providers/client-credentials.ts';
import { faaNotam } from '../../../providers/faa-notam.ts';
import { AirportEvent, eventRecords, withoutEvents } from '../model/airport-event.ts';
import { closureAt } from '../model/closure-notice.ts';
import { findAirport } from './airports.ts';

const API = 'https://api-nms.aim.faa.gov';

export const notamAirports: OperatorList<{ readonly icao: string }> = {
  name: 'airports',
  description: 'the airports whose NOTAMs are read for closures',
  defaults:
    `OMDB OMAA OTHH OBBI OKKK OOMS OERK OEJN OIIE OIKB ORBI OJAI OLBA LLBG HECA LTFM EGLL LFPG EHAM EDDF LEMD LIRF
    EPWA EKCH UKBB UUEE VIDP OPIS WSSS VHHH ZBAA RCTP RKSI RJTT YSSY CYYZ MMMX SBGR FAOR HAAB`
      .split(/\s+/)
      .map((icao) => ({ icao })),
  demoDefaults: [{ icao: 'OMDB' }, { icao: 'OIKB' }, { icao: 'EGLL' }],
  maxItems: 200,
  usage: 'an IATA or ICAO code',
  idOf: ({ icao }) => icao,
  fromWords([code = '', ...extra]) {
    const airport = findAirport(code.toUpperCase());
    if (airport && extra.length === 0) return { icao: airport.icao };
    throw new UsageError(
      `Give one IATA or ICAO code of a large airport, such as DXB or OMDB, not ${quote([code, ...extra].join(' '))}.`,
    );
  },
};

const Notam = Type.Object({
  number: Maybe(Type.String()),
  text: Type.String({ minLength: 1 }),
  type: Maybe(Type.String()),
  icaoLocation: Maybe(Type.String({ pattern: '^[A-Z0-9]{3,4}$' })),
  selectionCode: Maybe(Type.String()),
  schedule: Maybe(Type.String()),
  effectiveStart: Maybe(Type.String()),
  effectiveEnd: Maybe(Type.String()),
});
const Feature = Type.Object({ properties: Type.Object({ coreNOTAMData: Type.Object({ notam: Notam }) }) });
/** That of the NOTAM Management Service, or of the FAA's older API. */
const Reply = Type.Union([Type.Object({ data: Type.Object({ geojson: RawRows }) }), Type.Object({ items: RawRows })]);

const CheckedAirport = Type.Object({
  icao: Type.String(),
  checkedAt: EpochMs,
  notices: Type.Integer(),
  events: Type.Array(AirportEvent),
});
type CheckedAirport = Static<typeof CheckedAirport>;

function toClosure(notam: Static<typeof Notam>, now: number): Omit<AirportEvent, 'airport'> | undefined {
  const text = cleanText(notam.text, 2000);
  const [from, to] = [notam.effectiveStart, notam.effectiveEnd].map((time) => parseIso(time ?? ''));
  const timetable = cleanText(notam.schedule ?? '', 100);
  // Type C cancels the notice that it quotes.
  const closure =
    notam.type !== 'C' && closureAt({ text, from, to, timetable, isCodedClosed: notam.selectionCode === 'QFALC' }, now);
  if (!closure) return undefined;
  // It may be one that is planned for next month.
  if (notam.effectiveStart && from === undefined) throw new Error('it is a closure whose start cannot be read');
  return { ...closure, reason: cleanText(`${text} ${timetable}`, 300), startedAt: from };
}

function check(document: Document, now: number, rows: RowReader): CheckedAirport[] {
  const reply = readJson(document, Reply);
  const notams = rows.read(document, 'items' in reply ? reply.items : reply.data.geojson, {
    from: Feature,
    key: ({ properties }) => properties.coreNOTAMData.notam.number,
    read({ properties }) {
      const { notam } = properties.coreNOTAMData;
      return { icaoLocation: notam.icaoLocation, closure: toClosure(notam, now) };
    },
  });
  const [icao, other] = distinct(notams.map(({ icaoLocation }) => icaoLocation));
  if (other) throw unreadable(document, 'it holds the notices of several airports. Give one file for each.');
  // A large airport always has some notice, so a reply without any proves nothing.
  if (!icao) return [];
  const events = notams.flatMap(({ closure }) => (closure ? { airport: icao, ...closure } : []));
  return [{ icao, checkedAt: now, notices: notams.length, events }];
}

export const notamClosures = defineSource({
  id: 'faa-notam',
  covers: 'Closures of the 40 airports that `worldmonitor airports` lists.',
  provider: faaNotam,
  proof: { level: 'partial', note: "25 notices of July 2024 from the FAA's older API, none of them a closure." },
  domain: 'aviation',
  schema: Type.Array(CheckedAirport),
  every: 30 * MINUTE,
  maxFetchAge: 2 * HOUR,
  health: { minRows: 1, maxShrink: 1 },
  lists: [notamAirports],

  async fetch({ download, tryDownload, keys, list }) {
    const basic = `${keys.FAA_NOTAM_CLIENT_ID}:${keys.FAA_NOTAM_CLIENT_SECRET}`;
    const headers = {
      ...(await bearerHeader(download, `${API}/v1/auth/token`, { basic })),
      nmsResponseFormat: 'GEOJSON',
    };
    return inTurn(list(notamAirports), ({ icao }) =>
      tryDownload({ name: `${icao}.json`, url: `${API}/nmsapi/v1/notams?location=${icao}`, headers }),
    );
  },

  parse(documents, { now, previous = [], list, rows }) {
    const fresh = readParts(documents, (document) => check(document, now, rows)).flat();
    const lacking = list(notamAirports)
      .map(({ icao }) => icao)
      .filter((code) => !fresh.some(({ icao }) => icao === code));
    const kept =
      fresh.length > 0 ? previous.filter(({ icao, checkedAt }) => lacking.includes(icao) && now - checkedAt < DAY) : [];
    return {
      data: [...fresh, ...kept],
      observedAt: undefined,
      missing: lacking.length > 0 ? `No notices arrived for ${lacking.join(', ')}.` : undefined,
      note: 'Not for navigation.',
    };
  },

  countRows: (checked) => checked.length,
  recordLimits: { upTo: 'high' },
  records: (checked) =>
    distinctBy(
      checked.flatMap(({ events, checkedAt }) => eventRecords(events, checkedAt)),
      ({ key }) => key,
    ),
  without: (checked, retracted) =>
    checked.map((airport) => ({ ...airport, events: withoutEvents(airport.events, airport.checkedAt, retracted) })),
});
