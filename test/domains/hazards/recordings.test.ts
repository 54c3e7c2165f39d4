import { expect, test } from 'bun:test';
import { eonetEvents } from '../../../src/domains/hazards/datasets/eonet-events.ts';
import { firmsFires } from '../../../src/domains/hazards/datasets/firms-fires.ts';
import { gdacsAlerts } from '../../../src/domains/hazards/datasets/gdacs-alerts.ts';
import { nhcStorms } from '../../../src/domains/hazards/datasets/nhc-storms.ts';
import { usgsEarthquakes } from '../../../src/domains/hazards/datasets/usgs-earthquakes.ts';
import { countBy } from '../../../src/lib/collections.ts';
import { emptyDataDir, ingest } from '../../support/folders.ts';
import { describeRecordings, recording } from '../../support/recordings.ts';

describeRecordings('real replies', () => {
  test('USGS', async () => {
    const feed = recording('usgs-earthquakes', '4.5_week.2020-10-10.geojson');
    const quakes = await ingest(emptyDataDir(), usgsEarthquakes, [feed], { at: '2020-10-10T17:00Z', force: false });
    expect(quakes).toHaveLength(91);
    expect(quakes[0]).toMatchObject({ id: 'us6000c7b1', magnitude: 5.9, place: 'Easter Island region', depthKm: 10 });
    expect(quakes.toSorted((a, b) => (b.magnitude ?? 0) - (a.magnitude ?? 0))[0]).toMatchObject({
      id: 'us6000c6mu',
      magnitude: 6.3,
    });
    expect(countBy(quakes, ({ alert }) => String(alert))).toEqual({ green: 9, undefined: 82 });
  });

  test('FIRMS, from a daily file and from the area API', async () => {
    const at = { at: '2025-07-01T00:00Z' };
    const daily = await ingest(
      emptyDataDir(),
      firmsFires,
      [recording('nasa-firms', 'SUOMI_VIIRS_C2_South_Asia_24h.2025-06.csv')],
      at,
    );
    expect(countBy(daily.detections, ({ confidence }) => confidence)).toEqual({
      FIRE_CONFIDENCE_NOMINAL: 496,
      FIRE_CONFIDENCE_LOW: 41,
      FIRE_CONFIDENCE_HIGH: 8,
    });
    expect(daily.detections[0]?.frp).toBe(74.45);

    const area = await ingest(emptyDataDir(), firmsFires, [recording('nasa-firms', 'area-api-viirs.2025-06.csv')], at);
    const first = area.detections.find(({ location }) => location.latitude === 33.04103);
    expect([area.total, first?.location.longitude, first?.countryCode]).toEqual([127, 97.97512, 'CN']);
    expect(new Date(first?.detectedAt ?? 0).toISOString()).toContain('T06:03:00');
  });

  test('EONET', async () => {
    const events = await ingest(emptyDataDir(), eonetEvents, [recording('nasa-eonet', 'events.2025-11.json')], {
      at: '2025-11-09T00:00Z',
    });
    expect(countBy(events, ({ category }) => category)).toEqual({
      wildfires: 32,
      volcanoes: 4,
      seaLakeIce: 4,
      severeStorms: 3,
    });
    expect(events[0]).toMatchObject({ id: 'EONET_15859', stormName: 'Fung-wong', windKt: 95, lat: 13.3, lon: 128.1 });
    expect(events[0]?.pastTrack).toHaveLength(11);
  });

  test('GDACS', async () => {
    const alerts = await ingest(emptyDataDir(), gdacsAlerts, [recording('gdacs', 'rss.2019-12-30.xml')], {
      at: '2019-12-30T02:00Z',
    });
    expect(countBy(alerts, ({ category }) => category)).toEqual({ drought: 11, severeStorms: 3, earthquakes: 2 });
    expect(countBy(alerts, ({ alertLevel }) => String(alertLevel))).toEqual({ green: 8, orange: 8 });
    expect(alerts[0]).toMatchObject({
      id: 'gdacs-TC1000643',
      countryCodes: ['MU'],
      magnitude: 92.6,
      magnitudeUnit: 'km/h',
      lat: -19.4,
      lon: 59.8,
    });
  });

  test('NHC', async () => {
    const storms = await ingest(emptyDataDir(), nhcStorms, [recording('noaa-nhc', 'CurrentStorms.2026-08-02.json')], {
      at: '2026-08-02T04:00Z',
    });
    expect(storms).toMatchObject([
      {
        stormId: 'ep072026',
        title: 'Tropical Storm Genevieve',
        windKt: 40,
        pressureMb: 1004,
        lat: 23.5,
        lon: -136,
        movementSpeedKt: 12,
      },
    ]);
  });
});
