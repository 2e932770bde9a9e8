import { spawnSync } from "node:child_process";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { git, tempRepo } from "../../../test/support/temp.ts";
import { withFixedAnswers } from "../src/index.ts";

const ARGV = ["git", "cat-file", "--batch-check=%(objectname)"];

test("kept answers are Git's own, in whatever company a revision is asked for, and are asked for once", async () => {
  const cwd = tempRepo({ "a.txt": "a" });
  git(cwd, "tag", "--annotate", "--message", "One", "one");
  const ids = git(cwd, "rev-parse", "HEAD", "HEAD^{tree}", "HEAD:a.txt", "one").split("\n");
  let started = 0;
  async function exec([program, ...args], { input }) {
    started++;
    const { status: code, stdout, stderr } = spawnSync(program, args, { cwd, input, encoding: "utf8" });
    return { code, stdout, stderr };
  }
  const kept = withFixedAnswers(exec);
  const ask = async (by, lines) => (await by(ARGV, { cwd, input: `${lines.join("\n")}\n` })).stdout;
  const revisions = [...ids, "1".repeat(40), "main"].flatMap((id) =>
    ["", "^{commit}", "^{tree}", "^{commit}^{tree}", "^1"].map((ending) => id + ending),
  );
  const lists = fc.array(fc.constantFrom("", ...revisions), { minLength: 1, maxLength: 3 });
  async function isSame(lines) {
    expect(await ask(kept, lines)).toBe(await ask(exec, lines));
  }
  await fc.assert(fc.asyncProperty(lists, isSame), { seed: 1, numRuns: 60 });

  await ask(kept, [ids[0]]);
  const before = started;
  expect(await ask(kept, [`${ids[0]}^{tree}`])).toBe(`${ids[1]}\n`);
  expect(started).toBe(before);
});
