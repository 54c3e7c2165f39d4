import type { OperationContext } from '../../../../core/operation/operation.ts';
import { zoneWeather } from '../../datasets/zone-weather.ts';
import type { Anomaly } from './anomaly.ts';

/** The most severe first. A zone that cannot be judged yet is named in `dataStatus`, so that it does not pass for normal. */
export function readAnomalies(context: OperationContext<typeof zoneWeather>): Anomaly[] | undefined {
  const reading = context.read(zoneWeather);
  if (!reading.ok) return undefined;
  const { anomalies, waiting } = reading.data;
  if (waiting.length > 0) context.notCovered('climate-normals', `No normals yet for ${waiting.join(', ')}.`);
  return anomalies;
}
