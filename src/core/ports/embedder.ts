/** Turns texts into vectors whose cosine says how alike they are in meaning. */
export interface Embedder {
  /** Vectors from different ids cannot be compared. */
  readonly id: string;
  /** How many texts to give `embed` at once. */
  readonly batchSize: number;
  embed(texts: readonly string[]): Promise<Float32Array[]>;
}

/** Why there is no embedder, in words for any caller. */
export interface NoEmbedder {
  readonly absence: string;
}
