import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { Value } from "typebox/value";
import { expect, test } from "vitest";
import { tempDir, writeFiles } from "../../../../test/support/temp.ts";
import { readConfig } from "../../src/catalog/config.ts";
import { initProject } from "../../src/index.ts";

const manifest = (more = {}) => ({ "package.json": JSON.stringify({ scripts: { test: "vitest" }, ...more }) });

test.each([
  [{}, undefined, undefined],
  [{ ...manifest(), "package-lock.json": "" }, "npm ci", "npm test"],
  [{ ...manifest(), "pnpm-lock.yaml": "" }, "pnpm install --frozen-lockfile", "pnpm test"],
  [{ ...manifest(), "yarn.lock": "# yarn lockfile v1" }, "yarn install --frozen-lockfile", "yarn test"],
  [{ ...manifest(), "yarn.lock": "__metadata:\r\n  version: 8" }, "yarn install --immutable", "yarn test"],
  [{ ...manifest(), "bun.lock": "" }, "bun install --frozen-lockfile", "bun run test"],
  [{ ...manifest({ packageManager: "npm@11" }), "yarn.lock": "", "package-lock.json": "" }, "npm ci", "npm test"],
  [manifest({ devDependencies: { vitest: "*" } }), "npm install --no-package-lock", "npm test"],
  [manifest({ scripts: { test: 'echo "Error: no test specified" && exit 1' } }), undefined, undefined],
  [manifest({ scripts: { test: "jest --watch", "test:ci": "jest" } }), undefined, "npm run test:ci"],
  [{ "package.json": `\uFEFF${manifest()["package.json"]}` }, undefined, "npm test"],
  [{ "package.json": "{", "package-lock.json": "" }, "npm ci", undefined],
  [{ "uv.lock": "", "pyproject.toml": 'dev = ["pytest"]' }, "uv sync --locked", "uv run pytest"],
  [{ "poetry.lock": "", "manage.py": "" }, "poetry install", "poetry run python manage.py test"],
  [{ "requirements.txt": "pytest" }, expect.stringContaining("pip install -r requirements.txt"), ".venv/bin/pytest"],
  [{ "Cargo.toml": "", "Cargo.lock": "" }, "cargo fetch --locked", "cargo test"],
  [{ Gemfile: "", ".rspec": "" }, "bundle install", "bundle exec rspec"],
  [{ "build.gradle.kts": "", gradlew: "" }, undefined, "./gradlew test"],
  [{ Makefile: "all:\n\ntest: all\n" }, undefined, "make test"],
  [{ ...manifest(), "package-lock.json": "", "go.mod": "" }, "npm ci && go mod download", "npm test && go test ./..."],
])("for %j it writes a strict config with %s and %s", (files, setup, check) => {
  const cwd = tempDir(files);
  const [config, schema] = initProject({ cwd })
    .slice(-2)
    .map(({ path }) => JSON.parse(readFileSync(path, "utf8")));
  expect(readConfig(cwd, [])).toEqual({ setup, check, minScore: 0.5, message: "repo" });
  expect(Value.Check(schema, config)).toBe(true);
});

test("it changes no file that exists, and says what that one lacks", () => {
  const cwd = tempDir({ ...manifest(), "package-lock.json": "" });
  writeFiles(cwd, { ".workflows/config.json": '{ "check": "make" }', ".workflows/config.schema.json": "{}" });
  initProject({ cwd });
  const files = initProject({ cwd });
  expect(readConfig(cwd, [])).toEqual({ check: "make" });
  expect(files.flatMap(({ proposed }) => proposed ?? [])).toEqual([{ setup: "npm ci" }]);
  expect(files.filter(({ outdated }) => outdated).map(({ path }) => basename(path))).toEqual(["config.schema.json"]);
});
