/** Gives the time in epoch ms. It is handed in, because the demo and the tests run at a fixed instant. */
export type Clock = () => number;
