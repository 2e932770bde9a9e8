import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { Value } from "typebox/value";
import { expect, test } from "vitest";
import { tempDir, writeFiles } from "../../../../test/support/temp.ts";
import { readConfig } from "../../src/catalog/config.ts";
import { splitSetUp } from "../../src/catalog/init-commands.ts";
import { initProject } from "../../src/index.ts";

const manifest = (more = {}) => ({ "package.json": JSON.stringify({ scripts: { test: "vitest" }, ...more }) });

const REPORT = "--reporter=default --reporter=junit --outputFile.junit=test-report.xml";
const vitest = (install, test, exec) => ({
  ...{ install, check: `${test} ${REPORT}` },
  ...{ testFiles: `${exec} vitest run ${REPORT} {files}`, testReport: "test-report.xml" },
});
const npm = (install) => vitest(install, "npm test --", "npx");
const pytest = (run) => ({
  check: `${run}pytest --junitxml=test-report.xml`,
  ...{ testFiles: `${run}pytest --junitxml=test-report.xml {files}`, testReport: "test-report.xml" },
});

test.each([
  [{}, {}],
  [{ ...manifest(), "package-lock.json": "" }, npm("npm ci")],
  [{ ...manifest(), "pnpm-lock.yaml": "" }, vitest("pnpm install --frozen-lockfile", "pnpm test", "pnpm exec")],
  [{ ...manifest(), "yarn.lock": "# yarn lockfile v1" }, vitest("yarn install --frozen-lockfile", "yarn test", "yarn")],
  [
    { ...manifest(), "yarn.lock": "__metadata:\r\n  version: 8" },
    vitest("yarn install --immutable", "yarn test", "yarn"),
  ],
  [{ ...manifest(), "bun.lock": "" }, vitest("bun install --frozen-lockfile", "bun run test", "bunx")],
  [{ ...manifest({ packageManager: "npm@11" }), "yarn.lock": "", "package-lock.json": "" }, npm("npm ci")],
  [manifest({ devDependencies: { vitest: "*" } }), npm("npm install --no-package-lock")],
  [manifest({ scripts: { test: 'echo "Error: no test specified" && exit 1' } }), {}],
  [manifest({ scripts: { test: "tsc && vitest" } }), { check: "npm test" }],
  [
    manifest({ scripts: { test: "jest --watch", "test:ci": "jest" } }),
    { check: "npm run test:ci", testFiles: "npx jest --runTestsByPath {files}" },
  ],
  [{ "package.json": `\uFEFF${manifest()["package.json"]}` }, npm()],
  [{ "package.json": "{", "package-lock.json": "" }, { install: "npm ci" }],
  [
    { "uv.lock": "", "pyproject.toml": 'dev = ["pytest"]' },
    { install: "uv sync --locked --no-install-workspace", setup: "uv sync --locked", ...pytest("uv run ") },
  ],
  [
    { "poetry.lock": "", "manage.py": "" },
    {
      install: "POETRY_VIRTUALENVS_IN_PROJECT=1 poetry install",
      check: "POETRY_VIRTUALENVS_IN_PROJECT=1 poetry run python manage.py test",
    },
  ],
  [
    { "requirements.txt": "pytest" },
    { install: expect.stringContaining("pip install -r requirements.txt"), ...pytest(".venv/bin/") },
  ],
  [{ "tests/test_a.py": "import unittest" }, { check: "python3 -m unittest discover -s tests" }],
  [{ "test/test_a.py": "from unittest import TestCase", "test/__init__.py": "" }, { check: "python3 -m unittest" }],
  [
    { "test_a.py": "import unittest", "requirements.txt": "flask" },
    { install: expect.stringMatching(/-r requirements.txt$/), check: ".venv/bin/python3 -m unittest" },
  ],
  [{ "tests/test_a.py": "from unittest.mock import Mock", Makefile: "test:\n" }, { check: "make test" }],
  [
    { "Cargo.toml": "", "Cargo.lock": "" },
    {
      install: expect.stringMatching(/^cargo fetch --locked /),
      check: "cargo test",
      testFiles: expect.stringContaining("--test"),
    },
  ],
  [
    { Gemfile: "", ".rspec": "" },
    { install: "bundle install", check: "bundle exec rspec", testFiles: "bundle exec rspec {files}" },
  ],
  [
    { "build.gradle.kts": "", gradlew: "" },
    { check: "./gradlew test", testReport: "**/build/test-results/**/TEST-*.xml" },
  ],
  [{ Makefile: "all:\n\ntest: all\n" }, { check: "make test" }],
  [
    { ...manifest(), "package-lock.json": "", "go.mod": "" },
    { install: "npm ci && go mod download", check: `npm test -- ${REPORT} && go test ./...` },
  ],
])("for %j it writes a strict config", (files, commands) => {
  const cwd = tempDir(files);
  const [config, schema] = initProject({ cwd })
    .slice(-2)
    .map(({ path }) => JSON.parse(readFileSync(path, "utf8")));
  expect(readConfig(cwd, [])).toEqual({ ...commands, budget: 50, minScore: 0.5, message: "repo" });
  expect(Value.Check(schema, config)).toBe(true);
});

test("it changes no file that exists, and says what that one lacks", () => {
  const cwd = tempDir({ ...manifest(), "package-lock.json": "" });
  writeFiles(cwd, { ".workflows/config.json": '{ "check": "make" }', ".workflows/config.schema.json": "{}" });
  initProject({ cwd });
  const files = initProject({ cwd });
  expect(readConfig(cwd, [])).toEqual({ check: "make" });
  expect(files.flatMap(({ proposed }) => proposed ?? [])).toEqual([{ install: "npm ci", testFiles: npm().testFiles }]);
  expect(files.filter(({ outdated }) => outdated).map(({ path }) => basename(path))).toEqual(["config.schema.json"]);
});

test.each([
  ["npm ci && npm run build", { install: "npm ci", setup: "npm run build" }],
  ["poetry install", undefined],
  ["pipenv sync --dev", undefined],
])("the set-up %s is split only if a copy would have what it installs", (setup, split) => {
  expect(splitSetUp(setup)).toEqual(split);
});
