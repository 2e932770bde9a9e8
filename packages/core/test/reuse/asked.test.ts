import { expect, test } from "vitest";
import { tempDir } from "../../../../test/support/temp.ts";
import { askedBy, mayAsk } from "../../src/workspace/reuse/asked.ts";
import { sourcesKey } from "../../src/workspace/reuse/keys.ts";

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

test.each([
  ["pip install -e .", [], "src/app/new.py", true],
  ["pip install -e .", [], "src/app/more/__init__.py", false],
  ["pip install -e .", [], "src/app/fast.pyx", false],
  ["pip install -e .", ["setup.py"], "src/app/new.py", false],
  ["pip install -e . && ls src/app > plugins", [], "src/app/new.py", false],
  ["pip install .", [], "src/app/new.py", false],
])("after %s, which also read %j, a new %s keeps the install: %s", async (command, more, added, isKept) => {
  const files = new Map([["src/app/__init__.py", "100644 a"]]);
  const read = ["src/", "src/app/", "src/app/__init__.py", ...more];
  const install = {
    command,
    read,
    written: [".venv"],
    placed: [".venv/__editable__.app-1.pth"],
    asked: await askedBy(command, tempDir(), []),
  };
  expect(sourcesKey(new Map([...files, [added, "100644 b"]]), install) === sourcesKey(files, install)).toBe(isKept);
});
