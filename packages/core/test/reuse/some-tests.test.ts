import { spawnSync } from "node:child_process";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { tempDir } from "../../../../test/support/temp.ts";
import { someTests } from "../../workflows/stages/some-tests.ts";

const DIRECT = ["{files}", '"{files}"', "'{files}'"].map((place) => `printf '%s\\0' ${place}`);
const READ_AGAIN = [
  `sh -c "printf '%s\\\\0' {files}"`,
  `sh -c 'printf "%s\\\\0" {files}'`,
  `FILES="{files}"; printf '%s\\0' $FILES`,
  `eval printf "'%s\\\\0'" {files}`,
];

test("each name reaches the runner as it is, or there is no command", () => {
  const cwd = tempDir();
  const parts = fc.constantFrom("a", "é", "-", "b/", " ", "'", '"', "$(echo x)", "`echo y`", "$&", ";", "\n", "(g)");
  const names = fc.array(fc.string({ unit: parts, minLength: 1, maxLength: 3 }), { minLength: 1, maxLength: 3 });
  function holds(template, paths) {
    const command = someTests(template, paths);
    const isPlain = paths.every((path) => /^[aéb/-]+$/.test(path));
    expect(command !== undefined).toBe(isPlain || DIRECT.includes(template));
    if (command === undefined) return;
    const given = String(spawnSync("sh", ["-c", command], { cwd }).stdout);
    expect(given).toBe(paths.map((path) => `./${path}\0`).join(""));
  }
  const examples = READ_AGAIN.map((template) => [template, ["a", "b/é"]]);
  fc.assert(fc.property(fc.constantFrom(...DIRECT, ...READ_AGAIN), names, holds), { seed: 1, numRuns: 80, examples });
});

test.each(["[id]/page.test.js", "a*.test.js", "{a,b}.test.js", "@(a).test.js"])(
  "%s, which a runner may take for a pattern, gets no command",
  (path) => expect(someTests("node --test {files}", ["plain.test.js", path])).toBeUndefined(),
);

test("a place that is the end of a word takes one plain path, and no more", () => {
  const commands = [["a"], ["a", "b"], ["a b"]].map((paths) => someTests("make test FILES={files}", paths));
  expect(commands).toEqual(["make test FILES=./a", undefined, undefined]);
});
