import { expect, test } from "vitest";
import { tempDir } from "../../../../test/support/temp.ts";
import { askedBy, mayAsk } from "../../src/workspace/reuse/asked.ts";

const manifest = {
  main: "src/index.js",
  bin: { tool: "bin/tool.js" },
  scripts: { prepare: "husky && npm run gen", gen: "test -f codegen.yml && codegen", test: "vitest run src" },
};

test.each([
  ["app/bin/tool.js", true],
  ["app/codegen.yml", true],
  ["local.env", true],
  ["app/src/added.js", false],
  ["app/test.js", false],
  ["notes/index.js", false],
])("an install may have looked for %s: %s", async (path, expected) => {
  const top = tempDir({ "app/package.json": JSON.stringify(manifest), "README.md": "See notes and added.js." });
  const asked = await askedBy("test -f local.env || npm ci", top, ["app/package.json", "README.md", "app/"]);
  expect(mayAsk(asked)(path)).toBe(expected);
});
