import { tell } from "../../guided/pi/display.ts";
import { messageOf } from "../base/errors.ts";
import { plain } from "../base/text.ts";
import { type ProjectRun, projectRuns } from "../run/catalog.ts";
import type { Board } from "../session/board.ts";
import type { Session } from "../session/session.ts";
import { ACTIONS } from "./actions.ts";
import { complete } from "./completions.ts";
import { firstWord } from "./words.ts";

const USAGE = Object.values(ACTIONS)
  .map(({ syntax, description }) => `/workflow ${syntax}\n  ${description}`)
  .join("\n");
/** Pi asks for completions on every key, and each reading of the runs starts a process. */
const RUNS_KEPT_MS = 3000;

export function registerCommand(session: Session, board: () => Board): void {
  let recent: { at: number; runs: Promise<ProjectRun[]> } | undefined;

  session.pi.registerCommand("workflow", {
    description: `Scripts and typed workflows: ${Object.keys(ACTIONS).join(", ")}`,

    async getArgumentCompletions(typed) {
      if (!session.ctx) return null;
      const place = session.place(session.ctx);
      const runs = (): Promise<ProjectRun[]> => {
        if (!recent || Date.now() - recent.at > RUNS_KEPT_MS) recent = { at: Date.now(), runs: projectRuns(place) };
        return recent.runs;
      };
      // The command itself says what is wrong, once it is sent.
      return complete(typed, { workflows: () => session.catalog.read(place), runs }).catch(() => null);
    },

    async handler(typed, ctx) {
      recent = undefined;
      const [name = "help", text] = firstWord(typed);
      const action = Object.hasOwn(ACTIONS, name) ? ACTIONS[name] : undefined;
      if (!action) return name === "help" ? tell(ctx, USAGE) : tell(ctx, `unknown action ${name}\n${USAGE}`, "error");
      const invocation = { text, ctx, place: session.place(ctx), board: board(), catalog: session.catalog };
      const [said, level] = await action.run(invocation).then(
        (output) => [output, "info"] as const,
        (error) => [messageOf(error), "error"] as const,
      );
      if (said && session.ctx) tell(ctx, plain(said), level);
    },
  });
}
