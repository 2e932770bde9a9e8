import {
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { tempDir } from "../../../../test/support/temp.ts";
import { runPaths } from "../../src/base/paths.ts";
import { RunFiles } from "../../src/queue/replica/run-files.ts";

const path = fc.array(fc.constantFrom("a", "b c", "é"), { minLength: 1, maxLength: 3 });
const edit = fc.tuple(fc.constantFrom("file", "program", "folder", "link", "remove"), path, fc.uint8Array());

function change(dir, [kind, parts, bytes]) {
  for (let depth = 1; depth < parts.length; depth++) {
    const folder = join(dir, ...parts.slice(0, depth));
    if (!lstatSync(folder, { throwIfNoEntry: false })?.isDirectory()) rmSync(folder, { force: true });
    mkdirSync(folder, { recursive: true });
  }
  const target = join(dir, ...parts);
  rmSync(target, { recursive: true, force: true });
  mkdirSync(kind === "folder" ? target : dirname(target), { recursive: true });
  if (kind === "link") symlinkSync("nowhere", target);
  if (kind === "file" || kind === "program") writeFileSync(target, bytes, { mode: kind === "file" ? 0o600 : 0o700 });
}

function contents(at) {
  const stats = lstatSync(at);
  if (stats.isSymbolicLink()) return readlinkSync(at);
  if (stats.isFile()) return [stats.mode, readFileSync(at, "hex")];
  return Object.fromEntries(readdirSync(at).map((name) => [name, contents(join(at, name))]));
}

test("the changes of each checkpoint, applied in order, rebuild the run's files", async () => {
  const rebuilds = fc.asyncProperty(fc.array(fc.array(edit, { maxLength: 4 }), { maxLength: 5 }), async (steps) => {
    const [here, there] = [runPaths(tempDir({ "run/.keep": "" }), "run"), runPaths(tempDir(), "run")];
    const [saving, restoring] = [new RunFiles(here.runsDir), new RunFiles(there.runsDir)];
    for (const edits of steps) {
      for (const one of edits) change(here.dir, one);
      await restoring.apply(JSON.parse(JSON.stringify(await saving.changes([here], () => {}))));
      expect(contents(there.dir)).toEqual(contents(here.dir));
    }
    expect(await saving.changes([here], () => {})).toEqual(steps.length > 0 ? {} : { "run/.keep": expect.anything() });
  });
  await fc.assert(rebuilds, { seed: 11, numRuns: 40 });
});
