import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { DAY, HOUR, toIso } from '../../../lib/time/time.ts';
import { formatDay, formatTime } from '../../ui/format.ts';
import { goToTime } from '../place.tsx';
import { SETUP } from '../setup.ts';

/** Before that, one version a day is kept. */
const HOURLY_FOR = 7 * DAY;
/** A drag asks for nothing until it rests. */
const REST_MS = 200;

/** The past times that can be chosen, the earliest first. The demo fetches once a day, at the hour of its clock. */
function stopsBetween(start: number, now: number): number[] {
  const stops: number[] = [];
  let at = SETUP.isDemo ? now - DAY : Math.ceil(now / HOUR) * HOUR - HOUR;
  for (; at >= start; at -= SETUP.isDemo || now - at >= HOURLY_FOR ? DAY : HOUR) stops.unshift(at);
  return stops;
}

interface Props {
  /** When recording began. */
  readonly start: number | undefined;
  readonly now: number;
  readonly asOf: string | undefined;
}

export function TimeSlider({ start, now, asOf }: Props): VNode {
  const stops = stopsBetween(start ?? now, now);
  const [dragged, setDragged] = useState<number>();
  useEffect(() => {
    if (dragged === undefined) return;
    const timer = setTimeout(() => {
      const at = stops[dragged];
      goToTime(at === undefined ? undefined : toIso(at));
      setDragged(undefined);
    }, REST_MS);
    return () => clearTimeout(timer);
  }, [dragged]);

  const chosen = Date.parse(asOf ?? '') || undefined;
  const shown = dragged === undefined ? chosen : stops[dragged];
  const stopBefore = (time: number): number => stops.findLastIndex((at) => at <= time);
  const position = dragged ?? (chosen ? Math.max(0, stopBefore(chosen)) : stops.length);
  const text = shown ? `As known on ${formatTime(shown)}` : `Now: ${formatTime(now)}`;
  return (
    <div class={`timeline ${shown ? 'past' : ''}`}>
      <strong class="number">{text}</strong>
      <div class="timeline-track" hidden={stops.length === 0 && !asOf}>
        {stops[0] && <span class="facts number">{formatDay(stops[0])}</span>}
        <input
          type="range"
          aria-label="Time"
          aria-valuetext={text}
          max={stops.length}
          value={position}
          hidden={stops.length === 0}
          style={{ '--reached': `${(position / (stops.length || 1)) * 100}%` }}
          onInput={({ currentTarget }) => setDragged(currentTarget.valueAsNumber)}
        />
        <button type="button" class="chip" aria-pressed={!asOf} onClick={() => goToTime(undefined)}>
          Now
        </button>
      </div>
    </div>
  );
}
