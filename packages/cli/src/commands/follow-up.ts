import { relative } from "node:path";
import { fileFollowUps } from "@workflows/core";
import { type Command, EXIT } from "../input/command.ts";
import { JSON_FLAG, usageError } from "../input/flags.ts";
import { print, printJson } from "../output/print.ts";

export const followUp: Command = {
  syntax: "follow-up <run-id> [number...]",
  description: "Write a change's follow-ups, or those with these numbers, as items of a backlog",
  flags: { into: { value: "folder", description: "The folder of the backlog" }, json: JSON_FLAG },
  async run({ positionals: [id, ...numbers], values: { into }, switches }) {
    if (id === undefined) throw usageError("missing run ID");
    if (!into) throw usageError("give the folder of the backlog as --into");
    const files = await fileFollowUps(id, { into, numbers: numbers[0] ? numbers.map(Number) : undefined });
    if (switches.has("json")) printJson(files);
    else print(...files.map(({ path, created }) => `${created ? "created" : "kept"} ${relative(".", path)}`));
    return EXIT.ok;
  },
};
