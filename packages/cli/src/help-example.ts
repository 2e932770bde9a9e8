import type { Command } from "./command.ts";
import { shellWord } from "./output/shell-word.ts";

/** A value for each placeholder that commands have in common. Any other stays as it is. */
const SAMPLES: Record<string, string> = {
  "run-id": "3fa91c07",
  "run-id...": "3fa91c07",
  workflow: "ship",
  "work item": "plan.md",
  goal: "goal.md",
  items: "items/",
  folder: "items/",
  request: "Rename the flag",
  text: "Keep the old flag working",
  n: "3",
  usd: "5",
  file: "run.html",
  "json or @file": "@input.json",
};

/** The optional flags that an example shows, where the command has them. */
const SHOWN = ["html", "follow", "yes", "input", "args", "budget"];

/** A command line that is made from the command's own syntax and flags, and so cannot fall behind them. */
export function exampleOf({ syntax, flags }: Command): string {
  const sample = (name: string): string =>
    Object.hasOwn(SAMPLES, name) ? shellWord(SAMPLES[name] as string) : `<${name}>`;
  const words = syntax.replace(/\[?<([^>]+)>\]?…?|\[([^\]]+)\]/g, (whole, angled, bare) => {
    // An optional argument that has no sample is left out.
    return whole.startsWith("[") && !Object.hasOwn(SAMPLES, angled ?? bare) ? "" : sample(angled ?? bare);
  });
  const optional = SHOWN.find((name) => Object.hasOwn(flags, name));
  // A required flag that is `minor` is the positional argument again.
  const shown = Object.entries(flags).filter(([name, { required, minor }]) => (required ? !minor : name === optional));
  const options = shown.map(([name, { value }]) => (value === undefined ? `--${name}` : `--${name} ${sample(value)}`));
  return ["workflows", words.trim(), ...options].filter(Boolean).join(" ");
}
