import type { Detector } from '../../detector.ts';
import { hazards } from './hazards.ts';
import { energy, outages, shipping } from './infrastructure.ts';
import { markets } from './markets.ts';
import { designations, exploits, militaryActivity, riskJumps, unrestSurges } from './security.ts';

export const DETECTORS: readonly Detector[] = [
  militaryActivity,
  unrestSurges,
  ...markets,
  exploits,
  ...shipping,
  designations,
  ...hazards,
  ...outages,
  ...energy,
  riskJumps,
];
