import { expect, test } from 'bun:test';
import type { Source } from '../../../src/core/dataset/dataset.ts';
import { reliefDisasters } from '../../../src/domains/climate/datasets/events/relief-disasters.ts';
import {
  dailyCo2,
  methane,
  monthlyCo2,
  nitrousOxide,
} from '../../../src/domains/climate/datasets/indicators/greenhouse-gases.ts';
import { oceanHeat, seaTemperature } from '../../../src/domains/climate/datasets/indicators/ocean-ice.ts';
import { seaIce } from '../../../src/domains/climate/datasets/indicators/sea-ice.ts';
import { seaLevel } from '../../../src/domains/climate/datasets/indicators/sea-level.ts';
import { getClimateData } from '../../../src/domains/climate/tools/get-climate-data.ts';
import { readGrid } from '../../../src/providers/open-meteo.ts';
import { callsOn, type Json } from '../../support/calls.ts';
import { emptyDataDir, ingest } from '../../support/folders.ts';
import { describeRecordings, recording } from '../../support/recordings.ts';
import { rows } from '../../support/rows.ts';

const at = { at: '2026-08-22T12:00Z', force: false };

async function labelFrom(dataset: string, sources: readonly (readonly [Source, ...string[]])[]): Promise<Json> {
  const dataDir = emptyDataDir();
  for (const [source, ...files] of sources) {
    await ingest(
      dataDir,
      source,
      files.map((file) => recording(source.provider.id, file)),
      at,
    );
  }
  return (await callsOn(dataDir, { now: at.at })(getClimateData, { dataset })).data[dataset];
}

describeRecordings('real replies', () => {
  test('NOAA GML', async () => {
    const { monitoring } = await labelFrom('co2-monitoring', [
      [dailyCo2, 'co2_daily_mlo.2022-2024.txt'],
      [monthlyCo2, 'co2_mm_mlo.txt'],
      [methane, 'ch4_mm_gl.txt'],
      [nitrousOxide, 'n2o_mm_gl.txt'],
    ]);
    expect(monitoring).toMatchObject({
      currentPpm: 426.65,
      measuredAt: String(Date.parse('2024-05-27')),
      monthlyAverage: 429.12,
      // July 2025 was 427.87.
      annualGrowthRate: 1.25,
      methanePpb: 1937.59,
      methaneMonth: '2026-04',
      nitrousOxidePpb: 339.78,
      trend12m: { length: 12 },
    });
  });

  test('NSIDC, NCEI and the University of Colorado', async () => {
    const figures = await labelFrom('ocean-ice', [
      [seaIce, 'N_seaice_extent_climatology_1981-2010_v3.0.csv', 'N_seaice_extent_daily_v4.0.cut.csv'],
      [oceanHeat, 'h22-w0-700m.dat'],
      [seaTemperature, 'cag-globe-ocean-monthly.2026-08.json'],
      [seaLevel, 'gmsl_2026rel2_seasons_rmvd.txt'],
    ]);
    expect(figures).toMatchObject({
      arctic_extent_mkm2: 5.265,
      measured_at: Date.parse('2026-08-21'),
      // Day 233 averages 6.904.
      arctic_extent_anomaly_mkm2: -1.639,
      arctic_trend: 'below_average',
      ohc_0_700m_zj: 228.45,
      ohc_year: '2025',
      sst_anomaly_c: 1.02,
      sst_month: '2026-07',
      // 98.849, against a mean of -16.14 in 1993.
      sea_level_mm_above_1993: 115.0,
      sea_level_annual_rise_mm: 3.36,
      sea_level_date: '2026-06-27',
    });
  });

  test('ReliefWeb', async () => {
    const read = (file: string) => ingest(emptyDataDir(), reliefDisasters, [recording('reliefweb', file)], at);
    expect((await read('v1-disasters-list.2024-08.json'))[0]).toMatchObject({
      id: 'reliefweb-52108',
      countryCode: 'TD',
      status: 'ongoing',
    });
    expect(await read('v1-disaster-25846.json')).toMatchObject([
      { type: 'flood', countryCodes: ['MK'], startedAt: Date.parse('2015-08-03') },
    ]);
  });

  test("Open-Meteo's days", () => {
    const [{ rows: days = [] } = {}] = readGrid(
      recording('open-meteo', 'archive-daily.2023-10-25.json'),
      rows(),
      'daily',
      ['temperature_2m_max'],
    );
    expect([days.length, days[0], days.at(-1)?.temperature_2m_max]).toEqual([
      11,
      { time: Date.parse('2022-12-29'), temperature_2m_max: 26.4 },
      23.5,
    ]);
  });
});
