// Which commands install and test a project, going by its lockfiles and manifests.
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { isObject, type JsonObject } from "../base/json.ts";
import { readTextFile } from "./folders.ts";

export interface Commands {
  setup?: string;
  check?: string;
}

interface Project {
  has(file: string): boolean;
  /** Empty for a file that is missing or cannot be read, which then suggests nothing. */
  text(file: string): string;
  files: string[];
}

const ECOSYSTEMS: ((project: Project) => Commands | false)[] = [
  javaScript,
  python,
  ({ has }) =>
    has("Cargo.toml") && { setup: has("Cargo.lock") ? "cargo fetch --locked" : undefined, check: "cargo test" },
  ({ has }) => has("go.mod") && { setup: "go mod download", check: "go test ./..." },
  ruby,
  php,
  ({ has }) => has("mix.exs") && { setup: "mix deps.get", check: "mix test" },
  ({ has }) => has("pom.xml") && { check: `${has("mvnw") ? "./mvnw" : "mvn"} --batch-mode test` },
  ({ has, files }) =>
    files.some((file) => /^(build|settings)\.gradle(\.kts)?$/.test(file)) && {
      check: `${has("gradlew") ? "./gradlew" : "gradle"} test`,
    },
  ({ files }) =>
    files.some((file) => /\.(slnx?|[cf]sproj)$/.test(file)) && { setup: "dotnet restore", check: "dotnet test" },
  ({ has }) => has("Package.swift") && { check: "swift test" },
];

/** A project in several languages gets the commands of each, joined with `&&`. */
export function proposeCommands(root: string): Commands {
  const project: Project = {
    files: readdirSync(root),
    has: (file) => existsSync(join(root, file)),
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
  return { setup: all("setup"), check: all("check") ?? (target && `make ${target}`) };
}

const LOCKFILES: Record<string, string[]> = {
  pnpm: ["pnpm-lock.yaml"],
  yarn: ["yarn.lock"],
  bun: ["bun.lock", "bun.lockb"],
  npm: ["package-lock.json", "npm-shrinkwrap.json"],
};

function javaScript({ has, text }: Project): Commands | false {
  if (has("deno.lock") || (!has("package.json") && ["deno.json", "deno.jsonc"].some(has))) {
    const hasTask = /"test"\s*:\s*"/.test(text("deno.json") + text("deno.jsonc") + text("package.json"));
    return {
      setup: has("deno.lock") ? "deno install --frozen" : undefined,
      check: hasTask ? "deno task test" : "deno test",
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
  return { setup: isLocked(manager) ? locked : needs ? unlocked : undefined, check: script && `${run} ${script}` };
}

function python({ has, text, files }: Project): Commands | false {
  const requirements = files.filter((file) =>
    /^(requirements([-_](dev|tests?))?|(dev|test)[-_]requirements)\.txt$/.test(file),
  );
  const manifests = ["pyproject.toml", "Pipfile", ...requirements];
  const usesPytest = ["pytest.ini", "conftest.py"].some(has) || manifests.some((file) => /\bpytest\b/.test(text(file)));
  const test = usesPytest ? "pytest" : has("manage.py") ? "python manage.py test" : undefined;
  const managed = [
    { lockfile: "uv.lock", setup: "uv sync --locked", run: "uv run" },
    { lockfile: "poetry.lock", setup: "poetry install", run: "poetry run" },
    { lockfile: "pdm.lock", setup: "pdm sync", run: "pdm run" },
    { lockfile: "Pipfile.lock", setup: "pipenv sync --dev", run: "pipenv run" },
  ].find(({ lockfile }) => has(lockfile));
  if (managed) return { setup: managed.setup, check: test && `${managed.run} ${test}` };

  const isPackage = /^\[project\]/m.test(text("pyproject.toml"));
  const wanted = [...requirements.map((file) => `-r ${file}`), ...(isPackage ? ["-e ."] : [])];
  if (wanted.length === 0) return usesPytest && { check: "pytest" };
  const install = `.venv/bin/pip install ${wanted.join(" ")}${usesPytest ? " pytest" : ""}`;
  return {
    setup: `python3 -m venv .venv && echo '*' > .venv/.gitignore && ${install}`,
    check: test && `.venv/bin/${test}`,
  };
}

function ruby({ has }: Project): Commands | false {
  const test = has(".rspec") || has("spec") ? "rspec" : has("Rakefile") && has("test") && "rake test";
  return has("Gemfile") && { setup: "bundle install", check: test ? `bundle exec ${test}` : undefined };
}

function php({ has, text }: Project): Commands | false {
  const { scripts } = objectOf(text("composer.json"));
  const phpunit = has("phpunit.xml") || has("phpunit.xml.dist") ? "vendor/bin/phpunit" : undefined;
  const check = isObject(scripts) && scripts.test ? "composer test" : phpunit;
  return has("composer.json") && { setup: "composer install", check };
}

function objectOf(json: string): JsonObject {
  try {
    const value: unknown = JSON.parse(json);
    return isObject(value) ? value : {};
  } catch {
    return {};
  }
}
