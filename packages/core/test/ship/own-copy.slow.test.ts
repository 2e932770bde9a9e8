// The check must test the commit, whatever leads from the user's shell to their own checkout.

import { exec, execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { pidFrom } from "../../../../test/support/processes.ts";
import { newestPython, useEnv } from "../../../../test/support/programs.ts";
import { git, tempDir, tempRepo, writeFiles } from "../../../../test/support/temp.ts";
import { scriptedModel, testClock } from "../../src/testing/index.ts";
import { ONE_ROUND, ship, start } from "./harness.ts";

/** Round 1 breaks `file`, and round 2 mends it. A check that tests the commit sends exactly the first back. */
async function breakThenMend(cwd, file, check, options) {
  const good = readFileSync(join(cwd, file), "utf8");
  const files = ({ round }) => ({ [file]: round === 1 ? good.replace("42", "41") : `${good}\n` });
  const { result, error } = await ship({
    cwd,
    evidence: false,
    args: { check },
    script: { answers: ONE_ROUND, files },
    ...options,
  });
  return result ?? error;
}
const SOUND = { rounds: 2, checked: true, evidence: { base: "passed" } };
const onPath = (folder) => folder + delimiter + process.env.PATH;

/** A project, and an active environment in its `.venv` that has it installed so, with a dependency. */
function pythonProject(folder, ...install) {
  const cwd = tempRepo({
    ".gitignore": ".venv\n*.egg-info\n__pycache__\nbuild\n.pytest_cache\n",
    "pyproject.toml": `[project]\nname = "calc"\nversion = "1"\n[tool.setuptools.package-dir]\ncalc = "${folder}"\n`,
    [`${folder}/__init__.py`]: "ANSWER = 42\n",
    "tests/test_calc.py": "import calc, only_in_venv\ndef test_answer(): assert calc.ANSWER == 42\n",
  });
  const venv = join(cwd, ".venv");
  execFileSync(newestPython(), ["-m", "venv", "--without-pip", "--system-site-packages", venv]);
  const python = (...args) => execFileSync(join(venv, "bin/python"), args, { cwd, encoding: "utf8" }).trim();
  writeFiles(python("-c", "import site; print(site.getsitepackages()[0])"), { "only_in_venv.py": "" });
  writeFiles(venv, {
    "bin/pytest": `#!/bin/sh\n'''exec' "${venv}/bin/python" "$0" "$@"\n' '''\nimport pytest\nexit(pytest.main())\n`,
  });
  if (install.length > 0) python("-m", "pip", "install", "--quiet", "--no-index", "--no-build-isolation", ...install);
  useEnv({ VIRTUAL_ENV: venv, PATH: onPath(join(venv, "bin")) });
  return { cwd, venv, importedFrom: () => python("-I", "-c", "import calc; print(calc.__file__)") };
}

test.each([
  ["as editable", "src/calc", ["-e", "."], "pytest -q"],
  ["as editable, under another folder's name", "code", ["-e", "."], "python -I -m pytest -q"],
  ["as a copy", "src/calc", ["."], "pytest -q"],
])("Python with the project installed %s tests the commit", async (_, folder, install, check) => {
  const { cwd } = pythonProject(folder, ...install);
  expect(await breakThenMend(cwd, `${folder}/__init__.py`, check)).toMatchObject(SOUND);
});

test("a set-up that installs the project leaves the user's environment as it was", async () => {
  const { cwd, importedFrom } = pythonProject("src/calc", "-e", ".");
  const setup = "python -m pip install --quiet --no-index --no-build-isolation -e .";
  const { result } = await ship({
    cwd,
    setup,
    evidence: false,
    args: { check: "pytest -q" },
    script: { answers: ONE_ROUND },
  });
  expect([result.checked, importedFrom()]).toEqual([true, join(cwd, "src/calc/__init__.py")]);
});

test.each(["worktree", "clone"])("so does a run in another %s than the one that is installed", async (kind) => {
  const { cwd } = pythonProject("src/calc", "-e", ".");
  const other = join(tempDir(), "other");
  git(cwd, ...(kind === "clone" ? ["clone", "-q", ".", other] : ["worktree", "add", "-q", "--detach", other]));
  expect(await breakThenMend(other, "src/calc/__init__.py", "pytest -q")).toMatchObject(SOUND);
});

test.each([(venv) => `'${venv}/bin/pytest' -q`, () => '"$MINE"/bin/pytest -q', () => "sh test.sh", () => "make test"])(
  "Checked is withheld when the check names an environment that cannot be moved: %s",
  async (check) => {
    const { cwd, venv } = pythonProject("src/calc", "-e", ".");
    useEnv({ MINE: venv });
    writeFiles(cwd, {
      "test.sh": '"$MINE/bin/pytest" -q\n',
      Makefile: "ENV = $(MINE)\ntest:\n\t'$(ENV)/bin/pytest' -q\n",
    });
    git(cwd, "add", ".");
    git(cwd, "commit", "-qm", "Add the recipes");
    const result = await breakThenMend(cwd, "src/calc/__init__.py", check(venv));
    expect([result.checked, result.warnings]).toEqual([
      false,
      [expect.stringContaining(`the Python environment ${venv} takes the project from`)],
    ]);
  },
);

const NODE = {
  ".gitignore": "node_modules\nbuild\ndata\n",
  "lib/index.js": "#!/usr/bin/env node\nprocess.exitCode = 42 - 40 - 2;\n",
};

test.each([
  ["a search path", "node -e 'require(`index`)'", (cwd) => ({ NODE_PATH: join(cwd, "lib") })],
  ["a variable of its own", 'node "$PROJECT_ROOT/lib"', (cwd) => ({ PROJECT_ROOT: cwd })],
  ["an option", "node -e 0", (cwd) => ({ NODE_OPTIONS: `--require "${cwd}/lib/index.js"` })],
  [
    "build output",
    "mkdir -p build && [ -e build/tool ] || cp lib/index.js build/tool; tool; code=$?; rm build/tool; exit $code",
    (cwd) => {
      writeFiles(cwd, { "build/tool": "#!/bin/sh\n" });
      return { PATH: onPath(join(cwd, "build")) };
    },
  ],
  [
    "a linked command",
    "tool",
    (cwd) => {
      const bin = tempDir();
      symlinkSync(join(cwd, "lib/index.js"), join(bin, "tool"));
      return { PATH: onPath(bin) };
    },
  ],
  [
    "a linked package",
    "node -e 'require(`@me/lib`)'",
    (cwd) => {
      const modules = tempDir({ "@me/other/index.js": "" });
      symlinkSync(join(cwd, "lib"), join(modules, "@me/lib"));
      return { NODE_PATH: modules };
    },
  ],
  [
    "a shared build folder",
    'mkdir -p "$CARGO_TARGET_DIR" && cp -n lib/index.js "$CARGO_TARGET_DIR/"; node "$CARGO_TARGET_DIR"; code=$?; case $CARGO_TARGET_DIR in */worktree.local/*) rm -r "$CARGO_TARGET_DIR";; esac; exit $code',
    () => ({ CARGO_TARGET_DIR: tempDir() }),
  ],
])("%s that leads to the user's copy is moved to the checkout under test", async (_, check, variables) => {
  const cwd = tempRepo(NODE);
  useEnv(variables(cwd));
  expect(await breakThenMend(cwd, "lib/index.js", check)).toMatchObject(SOUND);
});

test("dependencies and data in the user's checkout are still found, and so is the checkout by the set-up", async () => {
  const cwd = tempRepo(NODE);
  writeFiles(cwd, { "node_modules/.bin/runner": '#!/bin/sh\nexec node "$@"\n', "data/rows": "1\n" });
  useEnv({ PATH: onPath(join(cwd, "node_modules/.bin")), ROWS: join(cwd, "data/rows"), MAIN: cwd });
  const setup = 'test -e "$MAIN/data/rows"';
  expect(await breakThenMend(cwd, "lib/index.js", 'test -s "$ROWS" && runner lib', { setup })).toMatchObject(SOUND);
});

test("Checked is withheld when the set-up links to packages that are the user's own code", async () => {
  const cwd = tempRepo(NODE);
  mkdirSync(join(cwd, "node_modules"));
  symlinkSync("../lib", join(cwd, "node_modules/lib"));
  const result = await breakThenMend(cwd, "lib/index.js", "node -e 'require(`lib`)'", {
    setup: `ln -s '${cwd}/node_modules' .`,
  });
  expect([result.checked, result.warnings]).toEqual([
    false,
    [expect.stringContaining("node_modules/lib takes the project from")],
  ]);
});

test("Checked is withheld when the check names a folder of the user's checkout", async () => {
  const cwd = tempRepo(NODE);
  const result = await breakThenMend(cwd, "lib/index.js", `cd '${cwd}' && node lib`);
  expect([result.checked, result.warnings]).toEqual([false, [expect.stringContaining(`it names ${cwd};`)]]);
});

test("a tool in an ignored bin is still found, and a program that is built there is not", async () => {
  const cwd = tempRepo({ ...NODE, ".gitignore": "bin\n" });
  writeFiles(cwd, { "bin/runner": '#!/bin/sh\nexec node "$@"\n', "bin/index": "#!/bin/sh\n" });
  useEnv({ PATH: onPath(join(cwd, "bin")) });
  expect(await breakThenMend(cwd, "lib/index.js", "index || runner lib")).toMatchObject(SOUND);
});

test("a script's own command gets the worktree's code too, unless the script says otherwise", async () => {
  const cwd = tempRepo(NODE);
  useEnv({ CODE: join(cwd, "lib") });
  const given = JSON.stringify({ env: { CODE: join(cwd, "lib") } });
  const body = `return [await sh("echo $CODE"), await sh("echo $CODE", ${given})];`;
  writeFiles(cwd, { "try.js": `export const meta = { worktree: true };\n${body}` });
  const { result, runId } = await start("./try.js", { cwd });
  expect(result).toEqual([expect.stringContaining(`${runId}/worktree/lib`), join(cwd, "lib")]);
});

test("a script's Git commands reach the real repository while an agent has its private one", async () => {
  const [cwd, signals] = [tempRepo(NODE), tempDir()];
  const wait = (name) => `until [ -e '${signals}'/${name} ]; do sleep 0.05; done`;
  const body = `await parallel([() => agent("Work"), () => sh("${wait("begun")}; git tag v1; touch '${signals}'/done")]);`;
  writeFiles(cwd, { "try.js": `export const meta = { worktree: true };\n${body}` });
  const model = scriptedModel(async () => {
    await promisify(exec)(`touch '${signals}'/begun; ${wait("done")}`);
    return "Done.";
  });
  await start("./try.js", { cwd, scriptedModel: model });
  expect(git(cwd, "tag")).toBe("v1");
});

test("a check that hangs on the base is ended, and the item that mends it ships", async () => {
  const clock = testClock();
  const begun = join(tempDir(), "begun");
  const check = `[ -e greet.txt ] || { echo $$ > '${begun}'; sleep 600; }`;
  const shipping = ship({ clock, args: { check }, script: { answers: ONE_ROUND } });
  await pidFrom(begun);
  clock.advance(30 * 60_000);
  const run = await shipping;
  expect(run.result).toMatchObject({ checked: true, evidence: { base: "failed" } });
  expect(run.prompt("implement")).toContain("timed out after 30 minutes");
});
