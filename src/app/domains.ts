import type { Domain } from '../core/catalogue.ts';

/** Each domain, loaded when it is asked for. All together take 12 MB, and most of them alone under 3. */
export const DOMAINS: Readonly<Record<Domain['name'], () => Promise<Domain>>> = {
  analysis: async () => (await import('../domains/analysis/index.ts')).analysis,
  news: async () => (await import('../domains/news/index.ts')).news,
  conflict: async () => (await import('../domains/conflict/index.ts')).conflict,
  military: async () => (await import('../domains/military/index.ts')).military,
  maritime: async () => (await import('../domains/maritime/index.ts')).maritime,
  aviation: async () => (await import('../domains/aviation/index.ts')).aviation,
  hazards: async () => (await import('../domains/hazards/index.ts')).hazards,
  sanctions: async () => (await import('../domains/sanctions/index.ts')).sanctions,
  markets: async () => (await import('../domains/markets/index.ts')).markets,
  economy: async () => (await import('../domains/economy/index.ts')).economy,
  trade: async () => (await import('../domains/trade/index.ts')).trade,
  companies: async () => (await import('../domains/companies/index.ts')).companies,
  energy: async () => (await import('../domains/energy/index.ts')).energy,
  cyber: async () => (await import('../domains/cyber/index.ts')).cyber,
  infrastructure: async () => (await import('../domains/infrastructure/index.ts')).infrastructure,
  humanitarian: async () => (await import('../domains/humanitarian/index.ts')).humanitarian,
  climate: async () => (await import('../domains/climate/index.ts')).climate,
  health: async () => (await import('../domains/health/index.ts')).health,
  research: async () => (await import('../domains/research/index.ts')).research,
  assets: async () => (await import('../domains/assets/index.ts')).assets,
  history: async () => (await import('../domains/history/index.ts')).history,
  series: async () => (await import('../domains/series/index.ts')).series,
  meta: async () => (await import('../domains/meta/index.ts')).meta,
};
