import { expect, test } from "vitest";
import { tempDir } from "../support/temp.ts";
import { fails, script } from "./support.ts";

function check(sources) {
  const files = Object.entries(sources).map(([path, text]) => [`packages/${path.replace("/", "/src/")}`, text]);
  return script("check-imports.ts", [tempDir(Object.fromEntries(files))]);
}

test("imports that go the right way pass", () => {
  const result = check({
    "cli/a.ts": 'import { a } from "@workflows/core";',
    "core/runs/a.ts": 'import type { B } from "./b.ts";\nawait import("../backends/pi/a.ts");',
    "core/runs/b.ts": 'import { a } from "../base/a.ts";',
    "core/backends/pi/a.ts": 'import { a } from "@earendil-works/pi-coding-agent";',
    "pi-extension/a.ts": 'import type { A } from "@workflows/core";',
  });
  expect(result).toEqual({ code: 0, output: "The imports of 5 files go one way.\n" });
});

test.each([
  ["store/a.ts", 'import {\n  a,\n  b,\n} from "@workflows/core";', "store may not import core"],
  ["git/a.ts", 'export * from "@workflows/store";', "git may not import store"],
  ["core/a.ts", 'await import("@workflows/optimize/folder");', "core may not import optimize"],
  ["pi-extension/a.ts", 'import "@workflows/core";', "pi-extension may not import core"],
  ["cli/a.ts", 'import { a } from "../../core/src/a.ts";', "import another package by its name"],
  ["core/a.ts", 'import { a } from "@earendil-works/pi-coding-agent";', "only core/src/backends/pi imports Pi"],
  ["core/runs/a.ts", 'import { a } from "../backends/pi/a.ts";', "load Pi with import()"],
  ["core/engine/a.ts", 'import type { A } from "../sessions/a.ts";', "engine may not import sessions"],
  ["core/flow/run/a.ts", 'await import("../../script/a.ts");', "flow may not import script"],
  ["core/misc/a.ts", 'import { a } from "../base/a.ts";', "misc is in no layer"],
])("%s may not hold %j", (path, text, reason) => {
  expect(check({ [path]: text })).toEqual(fails(reason));
});

test("a cycle fails", () => {
  const result = check({
    "git/a.ts": 'import "./b.ts";',
    "git/b.ts": 'import "./c.ts";',
    "git/c.ts": 'import "./a.ts";',
  });
  expect(result).toEqual(fails("cycle: "));
});
test.each([
  ["types", { "git/a.ts": 'import type { B } from "./b.ts";', "git/b.ts": 'import { a } from "./a.ts";' }],
  ["folders", { "cli/x/a.ts": 'import "../y/a.ts";', "cli/y/b.ts": 'await import("../x/b.ts");' }],
])("so does a cycle of %s", (_what, sources) => {
  expect(check(sources)).toEqual(fails("cycle: "));
});
