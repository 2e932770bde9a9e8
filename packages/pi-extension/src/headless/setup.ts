import type { ExtensionAPI } from "@mariozechner/pi-coding-agent";
import { registerCommand } from "./command/command.ts";
import { Board, OUTCOME_MESSAGE, renderOutcome } from "./session/board.ts";
import { Session } from "./session/session.ts";
import { registerTool } from "./tool/tool.ts";

// Pi loads an extension anew for /new, /resume, /fork and /reload, none of which should stop a night's work.
const HANDOVER = Symbol.for("@workflows/pi-extension/handover/1");
const shared = globalThis as { [HANDOVER]?: { board: Board; timer: NodeJS.Timeout } };
/** If nobody has taken the runs by then, the extension is gone, and they stop. */
const HANDOVER_MS = 120_000;

/** Gives Pi the `workflow` tool and `/workflow`, which run scripts and typed workflows through the command. */
export function setupHeadless(pi: ExtensionAPI): void {
  const session = new Session(pi);
  let board = new Board();
  board.attach(session);
  registerTool(pi, session);
  registerCommand(session, () => board);
  pi.registerMessageRenderer(OUTCOME_MESSAGE, renderOutcome);

  pi.on("session_start", ({ reason }, ctx) => {
    session.open(ctx);
    // So that the first prompt need not wait for it. Whoever needs the list gets its error.
    if (ctx.hasUI) session.catalog.read(session.place(ctx)).catch(() => {});
    const left = reason === "startup" ? undefined : shared[HANDOVER];
    if (!left) return;
    delete shared[HANDOVER];
    clearTimeout(left.timer);
    board = left.board;
    board.attach(session);
  });

  pi.on("session_shutdown", async ({ reason }) => {
    const handOver = reason !== "quit" && !board.isEmpty && !shared[HANDOVER];
    if (handOver) shared[HANDOVER] = { board, timer: setTimeout(abandon, HANDOVER_MS).unref() };
    else await board.stopAll();
    board.attach(undefined);
    await session.close();
  });
}

function abandon(): void {
  void shared[HANDOVER]?.board.stopAll();
  delete shared[HANDOVER];
}
