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

// Git exits 1 when the folders differ.
const DIFF = `{
  cat
  git diff --no-index --no-prefix --no-color --no-ext-diff --no-textconv --text baseline best || [ $? -eq 1 ]
} > prompts.diff`;
const NO_GIT_SETTINGS = { GIT_CONFIG_GLOBAL: "/dev/null", GIT_CONFIG_NOSYSTEM: "1" };

/** Writes `baseline/`, `best/` and `prompts.diff`, and gives the path of the last. */
export async function writeFiles({ items, baseline, best }: Outcome): Promise<string> {
  for (const [folder, { candidate }] of Object.entries({ baseline, best })) {
    for (const [name, text] of Object.entries(candidate)) {
      await sh(program(WRITE, folder, name), { cwd: runDir, input: `${text}\n`, label: `write ${folder}/${name}.md` });
    }
  }
  const lines = items.map(({ name }, index) => {
    const [before, after] = [baseline, best].map(({ evaluations }) => evaluations[index]?.score.toFixed(2));
    return `${name}: baseline ${before}, best ${after}\n`;
  });
  await sh(program(DIFF), { cwd: runDir, input: lines.join(""), env: NO_GIT_SETTINGS, label: "write prompts.diff" });
  return `${runDir}/prompts.diff`;
}
