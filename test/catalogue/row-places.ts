interface RowPlace {
  /** The replies that hold rows, where others are an index or a token. */
  readonly files?: RegExp;
  /** As `damageSeed` takes them. */
  readonly at?: readonly string[];
}

/** By source: where its rows are, if that cannot be guessed. */
export const ROW_PLACES: Readonly<Record<string, RowPlace>> = {
  // News, conflict, sanctions and companies.
  //
  // Markets and economy.
  //
  // Trade, energy, maritime, aviation and military.
  //
  // Hazards, climate, health, humanitarian, research, cyber and infrastructure.
};
