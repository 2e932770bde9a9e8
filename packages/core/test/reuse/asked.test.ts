import { relative } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { tempDir, writeFiles } from "../../../../test/support/temp.ts";
import { askedBy, mayAsk } from "../../src/workspace/reuse/asked.ts";
import { sourcesKey } from "../../src/workspace/reuse/keys.ts";
import { outsideOf, stampOf } from "../../src/workspace/reuse/outside.ts";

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

const EDITABLE = [".venv/__editable__.app-1.pth"];

test.each([
  ["tests/test_new.py", "uv sync", [], EDITABLE, true],
  ["tests/test_new.py", "pip install -e .[tests]", ["setup.py"], EDITABLE, true],
  ["examples/two.py", "pip install .", [], [], false],
  ["app/examples/two.py", "pip install -e .", ["setup.py"], EDITABLE, false],
  ["tests/test_new.py", "uv sync && ls tests > all", [], EDITABLE, false],
  ["tests/test_new.py", "uv sync && sh list.sh", ["list.sh"], EDITABLE, false],
  ["tests/new.rs", "cargo fetch", [], [], true],
  ["tests/new.rs", "cargo build --all-targets", ["tests/old.rs"], [], false],
  ["app/examples/new.rs", "cargo fetch", [], [], false],
])("a new %s keeps the install of %s, which also read %j and placed %j: %s", (added, command, more, placed, isKept) => {
  const known = ["pyproject.toml", "Cargo.toml", "tests/old.rs", "examples/one.py", "app/examples/one.py"];
  const files = new Map(known.map((path) => [path, "100644 a"]));
  const read = ["tests/", "examples/", "app/examples/", ...more];
  const install = { command, read, written: [".venv"], placed, asked: { words: [], folders: [], paths: [] } };
  expect(sourcesKey(new Map([...files, [added, "100644 b"]]), install) === sourcesKey(files, install)).toBe(isKept);
});

test.each([
  ["gen.js", 'execFileSync("git", ["ls-files"]);', "names"],
  ["gen.sh", "git -C . show HEAD:src/a.c > built", "files"],
  ["gen.sh", "git config core.hooksPath .githooks; git rev-parse --show-toplevel; git show-ref", undefined],
  ["package.json", '{ "prepare": "npm run -s gen", "gen": "git ls-files > all" }', "names"],
  ["package.json", '{ "postinstall": "run-s \\"gen:*\\"", "pregen:all": "git ls-files > all" }', "names"],
  ["package.json", '{ "prepare": "npm run gen && echo lint", "lint": "git ls-files | xargs lint" }', undefined],
  ["app.gemspec", "spec.files = `git ls-files -z`", undefined],
])("an install that runs %s with %s takes from Git: %s", async (name, text, fromGit) => {
  expect((await askedBy("make", tempDir({ [name]: text }), [name])).fromGit).toBe(fromGit);
});

test("the packages outside the repository are those that the command or a manifest names by their path", async () => {
  const packages = ["given/go.mod", "a b/package.json", "home/package.json", "crate/Cargo.toml", "wheels/a-1.whl"];
  const outside = tempDir(Object.fromEntries([...packages, "one.whl", "scratch/any.lock"].map((name) => [name, ""])));
  vi.stubEnv("HOME", outside);
  onTestFinished(() => vi.unstubAllEnvs());
  const manifests = {
    "package.json": JSON.stringify({ dependencies: { a: `file:${outside}/a b`, b: "file:~/home" }, route: "/api" }),
    "Cargo.toml": `[dependencies]\r\nc = { path = "${outside}/crate" }\r\n`,
    "requirements.txt": `--find-links '${outside}/wheels'\n"${outside}/one.whl"\nhttps://example.com/two.whl\n`,
  };
  const command = 'TMPDIR="$HOME/scratch" get "$HOME/given"';
  const { paths, stamp } = await outsideOf(command, tempDir(manifests), new Map(Object.entries(manifests)));
  expect(paths.map((path) => relative(outside, path))).toEqual(["given", "a b", "home", "crate", "wheels", "one.whl"]);

  writeFiles(outside, { "wheels/notes.txt": "", "home/node_modules/x": "", "scratch/log": "" });
  expect(stampOf(paths)).toBe(stamp);
  writeFiles(outside, { "wheels/a-2.whl": "" });
  expect(stampOf(paths)).not.toBe(stamp);
});
