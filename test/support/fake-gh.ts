import { readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { tempDir } from "./temp.ts";

const program = `#!/usr/bin/env node
const { appendFileSync, existsSync, readFileSync, writeFileSync } = require("node:fs");
const { spawnSync } = require("node:child_process");
const repositories = require("./repositories.json");
const args = process.argv.slice(2);
appendFileSync(__dirname + "/calls.jsonl", JSON.stringify(args) + "\\n");

function fail(message) {
  console.error(message);
  process.exit(1);
}

const [noun, verb, name, ...rest] = args;
if (process.env.FAKE_GH_LOGGED_OUT) {
  console.error("To get started with GitHub CLI, please run:  gh auth login");
  process.exit(4);
}
if (noun === "pr" && (verb === "list" || verb === "create")) {
  const text = { type: "string" };
  const own = verb === "list" ? { state: text, json: text } : { base: text, title: text, "body-file": text, draft: { type: "boolean" } };
  const { values } = require("node:util").parseArgs({ args: args.slice(2), options: { head: text, repo: text, ...own } });
  const file = __dirname + "/pull-requests.json";
  const all = JSON.parse(readFileSync(file, "utf8"));
  const tip = spawnSync("git", ["ls-remote", values.repo ?? "origin", "refs/heads/" + values.head], { encoding: "utf8" });
  const headRefOid = tip.stdout.split("\\t")[0];
  if (verb === "list") {
    const found = all.filter(({ head, state }) => head === values.head && (values.state === "all" || state === "OPEN"));
    console.log(JSON.stringify(found));
    process.exit(0);
  }
  if (!headRefOid) fail("pull request create failed: GraphQL: Head sha can't be blank");
  const url = "https://github.example/owner/name/pull/" + (all.length + 1);
  // Unlike GitHub, it takes a second one for the same branch, so that a test can see it.
  all.push({ url, state: "OPEN", headRefOid, isDraft: !!values.draft, ...values, body: readFileSync(0, "utf8") });
  writeFileSync(file, JSON.stringify(all));
  if (existsSync(__dirname + "/hang")) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 120_000);
  console.log(url);
  process.exit(0);
}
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
 * `pullRequests()` gives those that were created. While `dir` has a file `hang`, a creation happens and never answers.
 * With `FAKE_GH_LOGGED_OUT` set, every command asks for a login.
 */
export function fakeGh(repositories = {}) {
  const dir = tempDir({
    gh: program,
    "repositories.json": JSON.stringify(repositories),
    "calls.jsonl": "",
    "pull-requests.json": "[]",
  });
  return {
    dir,
    PATH: `${dir}${delimiter}${process.env.PATH}`,
    pullRequests: () => JSON.parse(readFileSync(join(dir, "pull-requests.json"), "utf8") || "[]"),
    calls: () =>
      readFileSync(join(dir, "calls.jsonl"), "utf8")
        .split("\n")
        .filter(Boolean)
        .map((line) => JSON.parse(line)),
  };
}
