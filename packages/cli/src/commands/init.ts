import { relative } from "node:path";
import { initProject } from "@workflows/core";
import { type Command, EXIT } from "../command.ts";
import { noPositionals } from "../flags.ts";
import { print } from "../output/print.ts";

export const init: Command = {
  syntax: "init",
  description: "Write .workflows/ with a first script, and types for your editor",
  flags: {},
  run(parsed) {
    noPositionals(parsed);
    print(...initProject().map(({ path, created }) => `${created ? "created" : "kept"} ${relative(".", path)}`));
    print("try it with: workflows hello");
    return EXIT.ok;
  },
};
