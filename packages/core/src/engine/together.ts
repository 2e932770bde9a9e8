import type { Execution } from "./execution.ts";

/** Waits while a line of work can go on only after an answer, so that others may run in its place. */
export type AwaitAnswer = <T>(answer: Promise<T>) => Promise<T>;

/**
 * Inside `working`, runs up to `width` items at once, and starts no more after an error. It resolves when all that it
 * started have ended. An item that waits for an answer makes room, and takes its turn again once it has that.
 */
export async function together<T>(
  { execution, awaitAnswer }: { execution: Execution; awaitAnswer: AwaitAnswer },
  items: readonly T[],
  width: number,
  run: (item: T, index: number, awaitAnswer: AwaitAnswer) => Promise<unknown>,
): Promise<{ outputs: unknown[]; errors: unknown[] }> {
  const outputs: unknown[] = [];
  const errors: unknown[] = [];
  const answered: (() => void)[] = [];
  let next = 0;
  let active = 0;
  let unfinished = 0;
  let wake = (): void => {};

  const makeRoom: AwaitAnswer = (answer) => {
    active--;
    wake();
    const regainRoom = (): Promise<void> =>
      new Promise((resume) => {
        answered.push(resume);
        wake();
      });
    return execution.idle(answer.finally(regainRoom));
  };

  async function runItem(index: number): Promise<void> {
    unfinished++;
    try {
      outputs[index] = await run(items[index] as T, index, makeRoom);
    } catch (error) {
      errors.push(error);
    }
    unfinished--;
    active--;
    wake();
  }

  for (;;) {
    const changed = new Promise<void>((resolve) => {
      wake = resolve;
    });
    while (active < width && (answered.length > 0 || (next < items.length && errors.length === 0))) {
      active++;
      const resume = answered.shift();
      if (resume) resume();
      else void execution.working(() => runItem(next++));
    }
    if (active + unfinished === 0) break;
    await (active === 0 ? awaitAnswer(changed) : execution.idle(changed));
  }
  return { outputs, errors };
}
