declare module 'jsonstat-toolkit' {
  interface Cell {
    readonly value: unknown;
    readonly status: unknown;
  }
  /** Rows for which the callback gives undefined are left out. Null for a dataset without values. */
  type Unflatten = <Row>(row: (codes: Record<string, string>, cell: Cell) => Row | undefined) => Row[] | null;
  export default function JSONstat(dataset: object): { Unflatten: Unflatten };
}
