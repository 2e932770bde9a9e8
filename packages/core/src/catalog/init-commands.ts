// Which commands install and test a project, going by its lockfiles and manifests.
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { isObject, type JsonObject } from "../base/json.ts";
import { readTextFile } from "./folders.ts";

export interface Commands {
  install?: string;
  setup?: string;
  check?: string;
  testFiles?: string;
  testReport?: string;
}

interface Project {
  has(file: string): boolean;
  /** Empty for a file that is missing or cannot be read, which then suggests nothing. */
  text(file: string): string;
  files: string[];
  filesIn(folder: string): string[];
}

/** Cargo has no command that builds only the dependencies. In its tree, brackets mark the project's own packages. */
const CARGO_INSTALL = `cargo fetch --locked && cargo tree --depth 1 -e normal --prefix none | awk 'NF == 2 { print "-p", $1 "@" substr($2, 2) }' | xargs -r cargo build`;
/** Cargo takes a test by its name, and only a file directly in `tests` has one. With any other, all tests run. */
const CARGO_TEST_FILES = `cargo test $(printf '%s\\n' {files} | awk -F '[/.]' '!/^..tests.[[:alnum:]_-]+.rs$/ { all = 1 } { some = some " --test " $4 } END { if (!all) print some }')`;

/** Left to themselves, these two keep a checkout's environment outside it, where no copy of an install would have it. */
const POETRY = "POETRY_VIRTUALENVS_IN_PROJECT=1 poetry";
const PIPENV = "PIPENV_VENV_IN_PROJECT=1 pipenv";

const ECOSYSTEMS: ((project: Project) => Commands | false)[] = [
  javaScript,
  python,
  cargo,
  ({ has }) => has("go.mod") && { install: "go mod download", check: "go test ./..." },
  ruby,
  php,
  ({ has }) => has("mix.exs") && { install: "mix deps.get", check: "mix test", testFiles: "mix test {files}" },
  ({ has }) =>
    has("pom.xml") && {
      check: `${has("mvnw") ? "./mvnw" : "mvn"} --batch-mode test`,
      testReport: "**/target/surefire-reports/TEST-*.xml",
    },
  ({ has, files }) =>
    files.some((file) => /^(build|settings)\.gradle(\.kts)?$/.test(file)) && {
      check: `${has("gradlew") ? "./gradlew" : "gradle"} test`,
      testReport: "**/build/test-results/**/TEST-*.xml",
    },
  ({ files }) =>
    files.some((file) => /\.(slnx?|[cf]sproj)$/.test(file)) && { install: "dotnet restore", check: "dotnet test" },
  ({ has }) => has("Package.swift") && { check: "swift test" },
];

/** A project in several languages gets the commands of each, joined with `&&`. */
export function proposeCommands(root: string): Commands {
  const project: Project = {
    files: readdirSync(root),
    has: (file) => existsSync(join(root, file)),
    filesIn(folder) {
      try {
        return readdirSync(join(root, folder));
      } catch {
        return [];
      }
    },
    text(file) {
      try {
        return readTextFile(join(root, file), file);
      } catch {
        return "";
      }
    },
  };
  const found = ECOSYSTEMS.map((propose) => propose(project) || {});
  const all = (key: keyof Commands): string | undefined =>
    found.flatMap((one) => one[key] ?? []).join(" && ") || undefined;
  const target = ["test", "check"].find((name) => new RegExp(`^${name}\\s*:(?!=)`, "m").test(project.text("Makefile")));
  // One command cannot run the test files of two languages.
  const [tested, other] = found.filter(({ check }) => check);
  return {
    ...{ install: all("install"), setup: all("setup"), check: all("check") ?? (target && `make ${target}`) },
    ...(!other && { testFiles: tested?.testFiles, testReport: tested?.testReport }),
  };
}

function cargo({ has, text }: Project): Commands | false {
  if (!has("Cargo.toml")) return false;
  const namesItsTests = /^\s*(\[\[test\]\]|autotests\b)/m.test(text("Cargo.toml"));
  return {
    install: has("Cargo.lock") ? CARGO_INSTALL : undefined,
    check: "cargo test",
    testFiles: namesItsTests ? undefined : CARGO_TEST_FILES,
  };
}

const FETCHES =
  /^(?:(?:npm|pnpm|bun|deno) (?:ci|i|install)|yarn(?: install|$| -)|cargo fetch|go mod download|(?:bundle|composer) install|(?:uv|pdm) sync|mix deps\.get|dotnet restore|\S*pip3? install|\S*python3? -m (?:venv|pip install))/;

/** How a set-up that also fetches the dependencies divides into the two. */
export function splitSetUp(setup: string): Pick<Commands, "install" | "setup"> | undefined {
  const steps = /[;|(\n]|\bcd |\bexport |\bsource |(^|&& )\. /.test(setup)
    ? []
    : setup.split("&&").map((step) => step.trim());
  const count = steps.findLastIndex((step) => FETCHES.test(step)) + 1;
  const [install, rest] = [steps.slice(0, count).join(" && "), steps.slice(count).join(" && ")];
  return install ? { install, setup: rest || undefined } : undefined;
}

const LOCKFILES: Record<string, string[]> = {
  pnpm: ["pnpm-lock.yaml"],
  yarn: ["yarn.lock"],
  bun: ["bun.lock", "bun.lockb"],
  npm: ["package-lock.json", "npm-shrinkwrap.json"],
};

const REPORT = "test-report.xml";
/** With the flags that make the runner write a report. Node takes none after the files of its script. */
const RUNNERS: [script: RegExp, command: string, report?: string][] = [
  [/^vitest( run)?( --coverage)?$/, "vitest run", `--reporter=default --reporter=junit --outputFile.junit=${REPORT}`],
  [/^jest( --(coverage|ci|runInBand))*$/, "jest --runTestsByPath", "--reporters=default --reporters=jest-junit"],
  [
    /^node --test$/,
    "node --test",
    `--test-reporter=spec --test-reporter-destination=stdout --test-reporter=junit --test-reporter-destination=${REPORT}`,
  ],
  [/^node --test( [^-\s;&|][^\s;&|]*)*$/, "node --test"],
  [/^mocha$/, "mocha", `--reporter=xunit --reporter-option=output=${REPORT}`],
  [/^ava$/, "ava"],
];

function javaScript({ has, text }: Project): Commands | false {
  if (has("deno.lock") || (!has("package.json") && ["deno.json", "deno.jsonc"].some(has))) {
    const hasTask = /"test"\s*:\s*"/.test(text("deno.json") + text("deno.jsonc") + text("package.json"));
    return {
      install: has("deno.lock") ? "deno install --frozen" : undefined,
      check: hasTask ? "deno task test" : "deno test",
      testFiles: hasTask ? undefined : "deno test {files}",
    };
  }
  if (!has("package.json")) return false;
  const manifest = objectOf(text("package.json"));
  const managers = Object.keys(LOCKFILES);
  const isLocked = (name: string): boolean => LOCKFILES[name]?.some(has) ?? false;
  const declared = managers.find((name) => String(manifest.packageManager).startsWith(`${name}@`));
  const manager = declared ?? managers.find(isLocked) ?? "npm";

  const frozen = /^__metadata:/m.test(text("yarn.lock")) && manager === "yarn" ? "--immutable" : "--frozen-lockfile";
  const locked = manager === "npm" ? "npm ci" : `${manager} install ${frozen}`;
  const needs = ["dependencies", "devDependencies", "workspaces"].some(
    (key) => Object.keys(manifest[key] ?? {}).length > 0,
  );
  // A lockfile that the set-up wrote would ship with the change.
  const unlocked = manager === "npm" ? "npm install --no-package-lock" : `${manager} install`;

  const scripts = isObject(manifest.scripts) ? manifest.scripts : {};
  // `npm init` writes a test script that always fails, and one that watches never ends.
  const script = ["test", "test:ci", "check"].find(
    (name) => typeof scripts[name] === "string" && !/no test specified|--watch(All)?(\s|$)/.test(scripts[name]),
  );
  // `bun test` is Bun's own runner, and `yarn check` is Yarn's own command.
  const run = script === "test" && manager !== "bun" ? manager : `${manager} run`;
  // A script that does more than start the runner, or has a step before it, may be needed by the tests.
  const isPlain = script && !scripts[`pre${script}`];
  const [, runner, flags] = (isPlain && RUNNERS.find(([pattern]) => pattern.test(scripts[script] as string))) || [];
  const isJest = runner?.startsWith("jest");
  const report = flags && (!isJest || text("package.json").includes('"jest-junit"')) ? ` ${flags}` : "";
  const exec = runner?.startsWith("node")
    ? ""
    : { npm: "npx ", pnpm: "pnpm exec ", bun: "bunx ", yarn: "yarn " }[manager];
  return {
    ...{ install: isLocked(manager) ? locked : needs ? unlocked : undefined },
    check: script && `${run} ${script}${report && manager === "npm" ? " --" : ""}${report}`,
    // Jest would take the files for further reporters.
    testFiles: runner && (isJest ? `${exec}${runner} {files}${report}` : `${exec}${runner}${report} {files}`),
    testReport: report ? (isJest ? "junit.xml" : REPORT) : undefined,
  };
}

/** Discovery enters a folder by itself only if that is a package. */
function unittest({ has, text, filesIn }: Project): string | undefined {
  const folder = ["tests", "test", "."].find((one) =>
    filesIn(one).some(
      (file) =>
        /^test.*\.py$/.test(file) && /^(import|from) unittest\b(?!\.mock| import mock)/m.test(text(join(one, file))),
    ),
  );
  const isFound = folder === "." || has(`${folder}/__init__.py`);
  return folder && `python3 -m unittest${isFound ? "" : ` discover -s ${folder}`}`;
}

function python(project: Project): Commands | false {
  const { has, text, files } = project;
  const requirements = files.filter((file) =>
    /^(requirements([-_](dev|tests?))?|(dev|test)[-_]requirements)\.txt$/.test(file),
  );
  const manifests = ["pyproject.toml", "Pipfile", ...requirements];
  const usesPytest = ["pytest.ini", "conftest.py"].some(has) || manifests.some((file) => /\bpytest\b/.test(text(file)));
  const test = usesPytest
    ? `pytest --junitxml=${REPORT}`
    : has("manage.py")
      ? "python manage.py test"
      : unittest(project);
  const tests = (run: string): Commands => ({
    check: test && `${run}${test}`,
    ...(usesPytest && { testFiles: `${run}${test} {files}`, testReport: REPORT }),
  });
  const managed = [
    {
      lockfile: "uv.lock",
      install: "uv sync --locked --no-install-workspace",
      setup: "uv sync --locked",
      run: "uv run ",
    },
    { lockfile: "poetry.lock", install: `${POETRY} install`, run: `${POETRY} run ` },
    { lockfile: "pdm.lock", install: "pdm sync --no-self", setup: "pdm sync", run: "pdm run " },
    { lockfile: "Pipfile.lock", install: `${PIPENV} sync --dev`, run: `${PIPENV} run ` },
  ].find(({ lockfile }) => has(lockfile));
  if (managed) return { install: managed.install, setup: managed.setup, ...tests(managed.run) };

  const isPackage = /^\[project\]/m.test(text("pyproject.toml"));
  const wanted = [...requirements.map((file) => `-r ${file}`), ...(isPackage ? ["-e ."] : [])];
  if (wanted.length === 0) return (usesPytest || !has("manage.py")) && tests("");
  const install = `.venv/bin/pip install ${wanted.join(" ")}${usesPytest ? " pytest" : ""}`;
  return { install: `python3 -m venv .venv && echo '*' > .venv/.gitignore && ${install}`, ...tests(".venv/bin/") };
}

function ruby({ has }: Project): Commands | false {
  const test = has(".rspec") || has("spec") ? "rspec" : has("Rakefile") && has("test") && "rake test";
  const testFiles = test === "rspec" ? "bundle exec rspec {files}" : undefined;
  return has("Gemfile") && { install: "bundle install", check: test ? `bundle exec ${test}` : undefined, testFiles };
}

function php({ has, text }: Project): Commands | false {
  const { scripts } = objectOf(text("composer.json"));
  const phpunit =
    has("phpunit.xml") || has("phpunit.xml.dist") ? `vendor/bin/phpunit --log-junit ${REPORT}` : undefined;
  const check = isObject(scripts) && scripts.test ? "composer test" : phpunit;
  return (
    has("composer.json") && {
      install: "composer install",
      check,
      testReport: check && check === phpunit ? REPORT : undefined,
    }
  );
}

function objectOf(json: string): JsonObject {
  try {
    const value: unknown = JSON.parse(json);
    return isObject(value) ? value : {};
  } catch {
    return {};
  }
}
