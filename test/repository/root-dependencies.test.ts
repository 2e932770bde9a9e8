import { expect, test } from "vitest";
import { tempDir } from "../support/temp.ts";
import { fails, script } from "./support.ts";

function repository(root, ...packages) {
  const manifests = packages.map((dependencies, n) => [
    `packages/p${n}/package.json`,
    JSON.stringify({ name: `p${n}`, dependencies }),
  ]);
  return tempDir({ "package.json": JSON.stringify({ dependencies: root }), ...Object.fromEntries(manifests) });
}

test("the root manifest lists exactly what the packages need at run time", () => {
  expect(script("root-dependencies.ts", [])).toEqual({ code: 0, output: "" });
});

test.each([
  ["a missing dependency", {}, { yaml: "^2.0.0" }, "yaml is absent in the root's dependencies, and should be ^2.0.0"],
  ["another range", { yaml: "^1.0.0" }, { yaml: "^2.0.0" }, "yaml is ^1.0.0"],
  ["a leftover", { yaml: "^2.0.0" }, { other: "workspace:^" }, "should be absent"],
  ["a dependency that Pi warns about", { typebox: "1.0.0" }, { typebox: "1.0.0" }, "optionalDependencies"],
])("%s fails until --write", (_what, root, dependencies, message) => {
  const folder = repository(root, dependencies);
  expect(script("root-dependencies.ts", [folder])).toEqual(fails(message));

  script("root-dependencies.ts", ["--write", folder]);
  expect(script("root-dependencies.ts", [folder]).code).toBe(0);
});

test("two ranges for one dependency fail", () => {
  const folder = repository({}, { yaml: "^1.0.0" }, { yaml: "^2.0.0" });
  expect(script("root-dependencies.ts", ["--write", folder])).toEqual(fails("choose one"));
});
