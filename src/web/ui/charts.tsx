import type { ComponentChildren, VNode } from 'preact';
import { clamp } from '../../lib/numbers.ts';
import { formatNumber, type Tone } from './format.ts';

const clampPercent = (value: number): number => clamp(value, 0, 100);

/** An unknown value is hatched, so that it cannot be taken for a small one. */
export function Bar({ percent, tone }: { percent: number | null | undefined; tone: Tone }): VNode {
  if (typeof percent !== 'number') return <span class="bar plain unknown" />;
  return (
    <span class={`bar ${tone}`}>
      <span style={{ width: `${clampPercent(percent)}%` }} />
    </span>
  );
}

/** Grows to either side of its middle. */
export function SignedBar({ value, reach }: { value: number; reach: number }): VNode {
  const width = clampPercent((Math.abs(value) / reach) * 100) / 2;
  return (
    <span class={`bar signed ${value < 0 ? 'bad' : 'good'}`}>
      <span style={{ width: `${width}%`, left: `${value < 0 ? 50 - width : 50}%` }} />
    </span>
  );
}

/** A row of a `bars` grid, from 0 to 100. */
export function ScoreBar({ label, score, tone }: { label: string; score?: number | null; tone: Tone }): VNode {
  return (
    <>
      <span>{label}</span>
      <Bar percent={score} tone={tone} />
      {typeof score === 'number' ? (
        <span class="number">{formatNumber(score)}</span>
      ) : (
        <span class="number muted">unknown</span>
      )}
    </>
  );
}

const ARC = 'M 8 58 A 52 52 0 0 1 112 58';

export function Gauge({ score, tone, children }: { score: number; tone: Tone; children: ComponentChildren }): VNode {
  return (
    <div class={`gauge ${tone}`}>
      <svg viewBox="0 0 120 64" role="img" aria-label={`${formatNumber(score)} of 100`}>
        <path d={ARC} />
        <path class="reached" d={ARC} pathLength={100} stroke-dasharray={`${clampPercent(score)} 200`} />
        <text x={60} y={56}>
          {formatNumber(score)}
        </text>
      </svg>
      {children}
    </div>
  );
}

export function Sparkline({ values = [], tone }: { values?: readonly number[]; tone: Tone }): VNode | null {
  if (values.length < 2) return null;
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const heightOf = (value: number): number => (most === least ? 11 : 21 - ((value - least) / (most - least)) * 20);
  const points = values.map((value, at) => `${1 + (at / (values.length - 1)) * 58},${heightOf(value)}`);
  return (
    <svg class={`sparkline ${tone}`} viewBox="0 0 60 22" aria-hidden="true">
      <polyline points={points.join(' ')} />
    </svg>
  );
}
