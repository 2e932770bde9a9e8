// A checkout that reuses an install is as one that has installed from nothing.
import { execSync } from "node:child_process";
import { chmodSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { git, tempDir, writeFiles } from "../../../../test/support/temp.ts";
import { counting } from "./harness.ts";

/** What install scripts do. */
const HABITS = {
  "builds from the source": "cat src/*.c > deps/built",
  "links to the source": 'ln -s ../src deps/relative; ln -s "$PWD/src" deps/absolute',
  "writes its own path": 'printf \'cat "%s/src/a.c"\' "$PWD" > deps/tool',
  "writes among the source": "echo made > src/made.h",
  "edits a tracked file": "echo touched >> notes.txt",
  "reads an optional manifest": "cat .npmrc > deps/settings 2>/dev/null || true",
  "lists the files with Git": "git ls-files | grep docs/ > deps/listed || true",
  "asks whether a file exists": "if [ -f local.cfg ]; then echo local > deps/mode; fi",
  "asks for a name that it computes": 'for n in 1 2; do if [ -e "docs/patch$n" ]; then touch "deps/$n"; fi; done',
};
const EDITS = [
  ...["src/a.c", "src/b.c", "src/new.c", "src/made.h", "notes.txt", "deps.lock", ".npmrc"],
  ...["docs/other.md", "docs/patch2", "local.cfg"],
];
/** Prints all that a test could see, and then spoils it. */
const LOOK = `find -L deps src notes.txt -type f ! -name tool | sort | xargs tail -n +1; test ! -f deps/tool || sh deps/tool
echo spoilt >> deps/version; touch deps/stray`;
const SCRIPT = `export const meta = { args: { commits: { type: "string" } }, worktree: true };
await sh("echo agent >> deps/version");
const seen = [];
for (const commit of args.commits.split(" ")) seen.push((await git.check("sh look.sh", { commit, fresh: true })).stdout);
return { seen };`;

test("whatever the install does and the commits change, a check sees what an install from nothing gives", async () => {
  async function holds(habits, edits) {
    const p = counting({
      ...{ "more.sh": habits.map((name) => HABITS[name]).join("\n"), "look.sh": LOOK, "seen.js": SCRIPT },
      ...{ "src/a.c": "a\n", "src/b.c": "b\n", "notes.txt": "notes\n" },
    });
    const commits = edits.map((file, index) => p.commit(`Edit ${file}`, { [file]: `edit ${index}\n` }));
    const { result, error } = await p.run("./seen.js", { commits: commits.join(" ") }, { base: commits[0] });
    const fromNothing = commits.map((commit) => {
      const cwd = join(tempDir(), "checkout");
      git(p.cwd, "worktree", "add", "--quiet", "--detach", cwd, commit);
      return execSync("sh install.sh && sh look.sh", { cwd, encoding: "utf8" });
    });
    expect(error ?? result.seen).toEqual(fromNothing);
  }
  const { PROJECTS = 4, SEED = 3 } = process.env;
  const habits = fc.subarray(Object.keys(HABITS), { minLength: 3 });
  const edits = fc.shuffledSubarray(EDITS, { minLength: EDITS.length });
  const examples = [
    [Object.keys(HABITS).slice(-2), ["docs/other.md", "docs/patch2", "local.cfg"]],
    [["lists the files with Git"], ["notes.txt", "docs/other.md", "docs/patch2"]],
  ];
  const options = { numRuns: +PROJECTS, seed: +SEED, examples, endOnFailure: true };
  await fc.assert(fc.asyncProperty(habits, edits, holds), options);
});

test("another version of the runtime gets its own install and its own pass", async () => {
  const p = counting({ "a.rb": "" });
  const bin = tempDir();
  vi.stubEnv("PATH", `${bin}:${process.env.PATH}`);
  onTestFinished(() => vi.unstubAllEnvs());
  for (const version of ["3.3", "3.4"]) {
    writeFiles(bin, { ruby: `#!/bin/sh\necho ${version}` });
    chmodSync(join(bin, "ruby"), 0o755);
    await p.ship("Add b", { "b.txt": "" });
    expect(p.counts()).toEqual([1, 2]);
  }
});

test("a package from elsewhere on the machine is installed again once it has changed", async () => {
  const library = tempDir({ "package.json": "{}", "lib/value": "1" });
  const p = counting({
    "package.json": JSON.stringify({ dependencies: { library: `file:${library}` } }),
    "more.sh": `cp "$(sed 's/.*file://; s/".*//' package.json)/lib/value" deps`,
    "test/a.test.sh": "grep -q 1 deps/value",
  });
  expect((await p.ship("Add b", { "b.txt": "" })).result.checked).toBe(true);
  expect(p.counts()).toEqual([1, 2]);
  writeFiles(library, { "lib/value": "22" });
  const { result } = await p.ship("Add b", { "b.txt": "" }, { args: { rounds: 1 } });
  expect(result).toMatchObject({ evidence: { base: "failed", fresh: "failed" } });
});

test("an install that cannot be moved blames no agent, and is not copied again", async () => {
  const p = counting({ "more.sh": "pwd -P | cksum > deps/home", "test/a.test.sh": "pwd -P | cksum | cmp - deps/home" });
  const run = await p.ship("Add b", { "b.txt": "" });
  expect(run.result).toMatchObject({ rounds: 1, checked: true, evidence: { base: "passed" } });
  expect(run.lines.filter((line) => line.includes("not on a copy"))).toHaveLength(1);
});

test("a virtual environment that was installed once tests each checkout's own code", async () => {
  const site = "$(.venv/bin/python -c 'import site; print(site.getsitepackages()[0])')";
  const install = `python3 -m venv --without-pip .venv && echo "$PWD/src" > "${site}/own.pth"`;
  const check = "cd test && ../.venv/bin/python -B -c 'import own; assert own.right'";
  const p = counting({ ".gitignore": ".venv\n", "src/own.py": "right = True\n" }, { install, check });
  const broken = await p.ship("Break it", { "src/own.py": "right = False\n" }, { args: { rounds: 1 } });
  expect(broken.result).toMatchObject({ status: "stopped", stoppedBy: "check", evidence: { base: "passed" } });
  expect(broken.lines.join("\n")).not.toContain("not on a copy");
  const sound = await p.ship("Add b", { "b.txt": "" }, { args: { check: check.replace("cd test && ../", "") } });
  expect([sound.result.checked, sound.result.warnings]).toEqual([true, []]);
});
