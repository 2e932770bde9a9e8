import { expect, test } from "vitest";
import { tempDir, writeFiles } from "../support/temp.ts";
import { fails, script } from "./support.ts";

const TYPES = "packages/sample/dist/index.d.ts";
const declarations = (type) =>
  `interface Options { size: ${type} }\nexport declare function make(options: Options): void;\nexport {};\n`;

function repository(fields = {}, files = {}) {
  const exports = { ".": { types: "./dist/index.d.ts", default: "./dist/index.js" } };
  const manifest = { name: "sample", version: "1.0.0", type: "module", files: ["dist"], exports };
  return tempDir({
    "packages/sample/package.json": JSON.stringify({ ...manifest, publishConfig: { exports }, ...fields }),
    "packages/sample/dist/index.js": "export function make() {}\n",
    [TYPES]: declarations("number"),
    ...files,
  });
}

test("the API comparison notices a change, also in a type that is not exported", () => {
  const root = repository();
  script("api-reports.ts", ["--write", root]);
  expect(script("api-reports.ts", [root])).toEqual({ code: 0, output: "" });

  writeFiles(root, { [TYPES]: declarations("string") });
  expect(script("api-reports.ts", [root])).toEqual(fails("+    size: string"));
});

test("a sound package passes the package checks", () => {
  expect(script("check-packages.ts", [repository()])).toEqual({ code: 0, output: "" });
});

test.each([
  ["an export that is not packed", { files: ["dist/*.ts"] }, {}, "publint failed"],
  ["types that do not resolve", {}, { [TYPES]: 'export * from "./gone.js";\n' }, "attw failed"],
  ["an export that is not published", { exports: { "./more": "./dist/index.js" } }, {}, "publishConfig.exports"],
])("%s fails the package checks", (_what, fields, files, message) => {
  expect(script("check-packages.ts", [repository(fields, files)])).toEqual(fails(message));
});
