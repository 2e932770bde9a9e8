import { createDemo, demoCommit, showRun, startRun } from "@workflows/core";
import { drive } from "../attempt/drive.ts";
import { type Command, EXIT } from "../input/command.ts";
import { noPositionals } from "../input/flags.ts";
import { print, shellWord } from "../output/print.ts";

export const demo: Command = {
  syntax: "demo",
  description: "Watch ship fix a sample repository with a scripted model. Needs no credentials",
  flags: {},
  async run(parsed, context) {
    noPositionals(parsed);
    const sample = await createDemo();
    print(
      "This demo is scripted: the replies and edits are fixed text, and no model is called.",
      "The engine, the ship workflow and Git are the real ones.",
      `The sample repository has one failing test: ${sample.cwd}`,
      "",
    );
    let runId = "";
    const begin: Parameters<typeof drive>[0] = async (attempt) => {
      const outcome = await startRun("ship", { ...sample, ...attempt });
      runId = outcome.runId;
      return outcome;
    };
    const code = await drive(begin, { json: false, ownSteps: true }, context);
    if (code !== EXIT.ok) return code;

    print(
      "",
      await demoCommit(sample.cwd, showRun(runId, { details: false }).worktree?.branch ?? ""),
      "See each step of this scripted run:",
      `  workflows show ${runId}`,
      "Review it in a browser, with its diff and its rounds:",
      "  workflows ui",
      "For a real run, log in once with /login in pi, or set ANTHROPIC_API_KEY. Then:",
      `  cd ${shellWord(sample.cwd)} && workflows ship plan.md`,
    );
    return EXIT.ok;
  },
};
