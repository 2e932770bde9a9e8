import { readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { tempDir } from "./temp.ts";

const program = `#!/usr/bin/env node
const { appendFileSync } = require("node:fs");
const { spawnSync } = require("node:child_process");
const repositories = require("./repositories.json");
const args = process.argv.slice(2);
appendFileSync(__dirname + "/calls.jsonl", JSON.stringify(args) + "\\n");

function fail(message) {
  console.error(message);
  process.exit(1);
}

const [noun, verb, name, ...rest] = args;
if (noun !== "repo" || verb !== "clone") fail("the fake gh has no command " + args.join(" "));
if (!Object.hasOwn(repositories, name)) {
  fail("GraphQL: Could not resolve to a Repository with the name '" + name + "'. (repository)");
}
const folder = rest[0] && rest[0] !== "--" ? rest.shift() : name.split("/").pop();
const clone = ["clone", ...rest.slice(1), "--", repositories[name], folder];
process.exit(spawnSync("git", clone, { stdio: "inherit" }).status ?? 1);
`;

/**
 * A folder with a fake `gh` that clones from local repositories: `fakeGh({ "owner/name": tempRepo() })`.
 * `PATH` is the current one with that folder first, and `calls()` gives the arguments of each call so far.
 */
export function fakeGh(repositories = {}) {
  const dir = tempDir({ gh: program, "repositories.json": JSON.stringify(repositories), "calls.jsonl": "" });
  return {
    dir,
    PATH: `${dir}${delimiter}${process.env.PATH}`,
    calls: () =>
      readFileSync(join(dir, "calls.jsonl"), "utf8")
        .split("\n")
        .filter(Boolean)
        .map((line) => JSON.parse(line)),
  };
}
