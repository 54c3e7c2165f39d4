import type { Catalogue } from '../core/catalogue.ts';
import type { Source } from '../core/dataset/dataset.ts';
import type { ProviderChoice } from '../core/dataset/provider.ts';
import type { DatasetStatus } from '../core/dataset/status.ts';
import type { Clock } from '../core/ports/clock.ts';
import { demoKeys } from '../engine/collect/demo.ts';
import type { ModelChoice } from '../engine/search/model.ts';
import type { Routing } from '../outbound/downloads/routing.ts';
import { DEMO_NOW } from '../outbound/downloads/seeds.ts';
import type { LlmSettings } from '../outbound/models/settings.ts';
import type { DataDir } from '../store/data-dir.ts';
import { Reader } from '../store/snapshots/reader.ts';

/** A data folder, with the operator's choices on how it is filled and read. */
export interface AppContext {
  readonly catalogue: Catalogue;
  readonly dataDir: DataDir;
  readonly choice: ProviderChoice;
  readonly routing: Routing;
  readonly clock: Clock;
  /** By default, the model in the folder or the executable, if there is one. */
  readonly model?: ModelChoice;
  /** The language model, if the operator has set one. */
  readonly llm?: LlmSettings;
  /** How often to look for hits that are due at a webhook, if not at the usual pace. */
  readonly webhookPollMs?: number;
}

/** The demo has every provider, whatever the operator chose. */
export function choiceOf({ catalogue, dataDir, choice }: AppContext): ProviderChoice {
  return dataDir.isDemo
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
export function dataClockOf({ dataDir, clock }: AppContext): Clock {
  return dataDir.isDemo ? () => DEMO_NOW : clock;
}

export function readerOf(app: AppContext): Reader {
  return new Reader(app.dataDir.data, {
    choice: choiceOf(app),
    offline: app.routing.offline,
  });
}

/** Gives a function that says how each source now stands. */
export function sourceStatuses(app: AppContext): () => { source: Source; status: DatasetStatus }[] {
  const { catalogue } = app;
  const reader = readerOf(app);
  const clock = dataClockOf(app);
  return () => {
    reader.refresh();
    return catalogue.sources.map((source) => ({ source, status: reader.locate(source, { now: clock() }).status }));
  };
}
