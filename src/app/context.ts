import type { Catalogue } from '../core/catalogue.ts';
import type { ProviderChoice } from '../core/dataset/provider.ts';
import type { Clock } from '../core/ports/clock.ts';
import { demoKeys } from '../engine/collect/demo.ts';
import type { ModelChoice } from '../engine/search/model.ts';
import type { Routing } from '../outbound/downloads/routing.ts';
import { DEMO_NOW } from '../outbound/downloads/seeds.ts';
import type { LlmSettings } from '../outbound/models/settings.ts';
import type { Folder } from '../store/data-dir.ts';
import { Reader } from '../store/snapshots/reader.ts';

/** A data folder, with the operator's choices on how it is filled and read. */
export interface Installation {
  readonly catalogue: Catalogue;
  readonly folder: Folder;
  readonly choice: ProviderChoice;
  readonly routing: Routing;
  readonly clock: Clock;
  /** By default, the model in the folder or the executable, if there is one. */
  readonly model?: ModelChoice;
  /** The language model, if the operator has set one. */
  readonly llm?: LlmSettings;
}

/** The demo has every provider, whatever the operator chose. */
export function choiceOf({ catalogue, folder, choice }: Installation): ProviderChoice {
  return folder.isDemo
    ? {
        enable: ['all'],
        disable: [],
        commercial: false,
        keys: demoKeys(catalogue.providers),
        contact: 'demo@example.org',
      }
    : choice;
}

/** The demo's data is judged at its own fixed instant. Its keys and limits keep wall time. */
export function dataClockOf({ folder, clock }: Installation): Clock {
  return folder.isDemo ? () => DEMO_NOW : clock;
}

export function readerOf(installation: Installation): Reader {
  return new Reader(installation.folder.data, {
    choice: choiceOf(installation),
    offline: installation.routing.offline,
  });
}
