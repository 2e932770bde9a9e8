import { Slots } from "../../engine/slots.ts";

/** The checks of an attempt that are running. Some projects' checks get in each other's way, as in a shared database. */
export class Turns {
  /** From when on each runs alone. */
  areTaken = false;
  readonly #gate = new Slots(1);
  readonly #running = new Set<{ ended: Promise<unknown>; hadCompany: boolean }>();

  async run<T extends object>(
    signal: AbortSignal,
    alone: boolean,
    action: () => Promise<T>,
  ): Promise<T & { hadCompany: boolean }> {
    const one = await this.#gate.use(signal, async () => {
      const isAlone = alone || this.areTaken;
      if (isAlone) await Promise.allSettled([...this.#running].map(({ ended }) => ended));
      for (const other of this.#running) other.hadCompany = !isAlone || other.hadCompany;
      const started = { hadCompany: !isAlone && this.#running.size > 0, ended: action() };
      this.#running.add(started);
      const over = Promise.allSettled([started.ended]).then(() => this.#running.delete(started));
      if (isAlone) await over;
      return started;
    });
    return { ...(await one.ended), hadCompany: one.hadCompany };
  }
}
