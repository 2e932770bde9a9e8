import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { tempDir, writeFiles } from "../support/temp.ts";
import { fails, ROOT, script } from "./support.ts";

const SETTINGS = ["biome.json", "packages/core/starter/jsconfig.json", "packages/core/starter/script.d.ts"];
const SAMPLE = "examples/scripts/sample.js";
const GOOD = 'export const meta = { description: "Lists." };\n\nconst names = await sh("ls");\nreturn names;\n';

function repository(source) {
  const settings = SETTINGS.map((file) => [file, readFileSync(join(ROOT, file))]);
  return tempDir({ ...Object.fromEntries(settings), [SAMPLE]: source });
}

test("a good script passes", () => {
  expect(script("check-scripts.ts", [], repository(GOOD)).code).toBe(0);
});

test.each([
  ["a type error", 'await sh("ls");\nreturn await sh(1);\n', `${SAMPLE}(2,`],
  ["a lint warning", 'const unused = 1;\nreturn await sh("ls");\n', "noUnusedVariables"],
  ["bad formatting", "await   sh('ls')\n", `${SAMPLE} is not formatted`],
])("%s fails", (_what, source, message) => {
  expect(script("check-scripts.ts", [], repository(source))).toEqual(fails(message));
});

test("a field that work lacks fails in a copy of a built-in workflow", () => {
  const cwd = repository(GOOD);
  const ship = readFileSync(join(ROOT, "packages/core/workflows/ship.ts"), "utf8");
  writeFiles(cwd, { "packages/core/workflows/copy.ts": ship.replace("if (shipped)", "if (work.aproved)") });
  expect(script("check-scripts.ts", [], cwd)).toEqual(fails("'aproved' does not exist on type 'Work'"));
});

test("--write formats a script", () => {
  const cwd = repository(GOOD.replaceAll('"', "'"));
  expect(script("check-scripts.ts", ["--write"], cwd).code).toBe(0);
  expect(readFileSync(join(cwd, SAMPLE), "utf8")).toBe(GOOD);
});
