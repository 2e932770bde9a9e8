import type { Measured } from "../search/problem.ts";
import type { ShipEvaluation } from "./evaluate.ts";
import type { Item } from "./items.ts";
import { program } from "./shell.ts";

export interface Outcome {
  items: readonly Item[];
  baseline: Measured<ShipEvaluation>;
  best: Measured<ShipEvaluation>;
}

const WRITE = `mkdir -p "$1"; cat > "$1/$2.md"`;

/** Writes `baseline/`, `best/` and `prompts.diff`, and gives the path of the last. */
export async function writeFiles({ items, baseline, best }: Outcome): Promise<string> {
  for (const [folder, { candidate }] of Object.entries({ baseline, best })) {
    for (const [name, text] of Object.entries(candidate)) {
      await sh(program(WRITE, folder, name), {
        cwd: runDir,
        confine: false,
        input: `${text}\n`,
        label: `write ${folder}/${name}.md`,
      });
    }
  }
  const lines = items.map(({ name }, index) => {
    const [before, after] = [baseline, best].map(({ evaluations }) => evaluations[index]?.score.toFixed(2));
    return `${name}: baseline ${before}, best ${after}\n`;
  });
  const input = lines.join("") + (await git.compare({ from: "baseline", to: "best" }));
  const file = `${runDir}/prompts.diff`;
  await sh(program("cat > prompts.diff"), { cwd: runDir, confine: false, input, label: "write prompts.diff" });
  record("prompt-diff", { file });
  return file;
}
