export const STAGES = ['mine', 'refinery'] as const;
export type Stage = (typeof STAGES)[number];

interface Commodity {
  readonly id: string;
  readonly label: string;
  /** Other names, in lower case. */
  readonly aliases?: readonly string[];
  /** The stage of a USGS table whose title does not say. */
  readonly usualStage: Stage;
  /** BGS's names for the tables that USGS lacks. */
  readonly bgs?: Partial<Record<Stage, string>>;
}

export const COMMODITIES: readonly Commodity[] = [
  { id: 'alumina', label: 'Alumina', usualStage: 'refinery' },
  { id: 'aluminum', label: 'Aluminum', aliases: ['aluminium'], usualStage: 'refinery' },
  { id: 'bauxite', label: 'Bauxite', usualStage: 'mine' },
  { id: 'cobalt', label: 'Cobalt', usualStage: 'mine', bgs: { refinery: 'cobalt, refined' } },
  { id: 'copper', label: 'Copper', usualStage: 'mine' },
  // Gallium and germanium are not mined: they are recovered while other ores are refined.
  { id: 'gallium', label: 'Gallium', usualStage: 'refinery' },
  { id: 'germanium', label: 'Germanium', usualStage: 'refinery', bgs: { refinery: 'germanium metal' } },
  { id: 'graphite', label: 'Graphite', usualStage: 'mine' },
  { id: 'helium', label: 'Helium', usualStage: 'mine' },
  { id: 'lithium', label: 'Lithium', usualStage: 'mine' },
  { id: 'nickel', label: 'Nickel', usualStage: 'mine', bgs: { refinery: 'nickel, smelter/refinery' } },
  { id: 'ree', label: 'Rare Earths', aliases: ['rare earth', 'rare earth elements'], usualStage: 'mine' },
  { id: 'tungsten', label: 'Tungsten', usualStage: 'mine' },
  { id: 'uranium', label: 'Uranium', usualStage: 'mine', bgs: { mine: 'uranium' } },
];

/** By id, label or alias, in any case. A qualifier in brackets, as in `Graphite (Natural)`, is ignored. */
export function commodityNamed(name: string): Commodity | undefined {
  const wanted = name
    .replace(/\(.*/, '')
    .replace(/[\s_-]+/g, ' ')
    .trim()
    .toLowerCase();
  return COMMODITIES.find(({ id, label, aliases = [] }) => [id, label.toLowerCase(), ...aliases].includes(wanted));
}
