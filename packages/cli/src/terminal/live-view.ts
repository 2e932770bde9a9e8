import { WriteStream } from "node:tty";
import type { RunEvent } from "@workflows/core";
import { createLogUpdate } from "log-update";
import { duration } from "../output/amounts.ts";
import { plain, printError } from "../output/print.ts";
import { ProgressLines } from "../output/progress-lines.ts";
import { spending } from "./figures.ts";
import { LiveItems } from "./live-items.ts";
import { LiveTree } from "./live-tree.ts";
import { colors, fit, printStyled } from "./style.ts";

const FRAME_MS = 125;

/** What has ended scrolls away as ordinary output. Below it, what still runs is drawn again and again. */
export function liveView(signal: AbortSignal): Progress {
  // While a step runs, the engine turns writes to stdout into writes to stderr. The view keeps the real one.
  const screen = Object.create(process.stdout, { write: { value: WriteStream.prototype.write.bind(process.stdout) } });
  // Hiding the cursor would install signal handlers of its own, and a kill would leave it hidden.
  const region = createLogUpdate(screen, { showCursor: true });
  const tree = new LiveTree();
  const items = new LiveItems();
  const lines = new ProgressLines();
  const startedAt = Date.now();
  const writeError = process.stderr.write;
  let spent: string[] = [];
  let timer: NodeJS.Timeout | undefined;

  const totals = (): string[] => [duration(Date.now() - startedAt), ...spent];

  function settle(): void {
    const settled = tree.takeSettled();
    if (settled.length > 0) region.clear();
    printStyled(settled);
  }

  function draw(): void {
    settle();
    const hint = signal.aborted ? "stopping; Ctrl+C again exits at once" : "Ctrl+C pauses";
    const footer = fit("", colors.dim([...totals(), hint].join(" · ")));
    // A terminal that does not know its size says 0, for which log-update draws nothing.
    if (!process.stdout.rows) return;
    const height = Math.max(2, process.stdout.rows - 3);
    region([...(items.any ? items : tree).frame(height), footer].join("\n"));
  }

  function say(write: () => void): void {
    settle();
    region.clear();
    write();
  }

  /** A typed step or a Pi extension may print at any time, and the next frame would erase its lines. */
  function begin(): void {
    if (timer) return;
    timer = setInterval(draw, FRAME_MS);
    process.stderr.write = (...args: unknown[]): boolean => {
      region.clear();
      return Reflect.apply(writeError, process.stderr, args);
    };
  }

  return {
    onEvent(event: RunEvent): void {
      items.apply(event);
      if (!items.any) tree.apply(event);
      if (event.type === "run-started") begin();
      if (event.type === "spend") spent = spending(event);
      const [line] = lines.of(event);
      // The tree has these.
      if (line === undefined || event.type === "phase" || event.type === "paused") return;
      if (items.any && event.type === "log" && event.child) return;
      if (event.type === "warning") say(() => printStyled([plain(line).replace("warning:", colors.yellow)]));
      else say(() => printError(line));
    },
    pause(): void {
      clearInterval(timer);
      timer = undefined;
      process.stderr.write = writeError;
      settle();
      region.clear();
    },
    end: () => printStyled([colors.dim(totals().join(" · "))]),
  };
}
export interface Progress {
  onEvent(event: RunEvent): void;
  /** The attempt is over, and the terminal is needed for something else. */
  pause(): void;
  /** No further attempt follows. */
  end(): void;
}
