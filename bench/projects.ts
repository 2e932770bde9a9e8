// Three small projects whose tests compute, so that a suite's time grows with their number.
import { execSync, spawnSync } from "node:child_process";
import { appendFileSync } from "node:fs";
import { join } from "node:path";

type Files = Record<string, string>;

export interface Project {
  files(tests: number): Files;
  /** Locks the dependencies. Without a registry, it takes what the machine has, and gives the settings for that. */
  prepare(cwd: string): { dependencies: string; settings?: object };
  /** A new function and its test. */
  change(round: number): Files;
}

const many = (count: number, make: (index: number) => [string, string]): Files =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => make(index)));
const works = (command: string, cwd: string): boolean =>
  spawnSync("sh", ["-c", command], { cwd, timeout: 60_000 }).status === 0;

const pnpm: Project = {
  files: (tests) => ({
    ".gitignore": "node_modules\n",
    "pnpm-workspace.yaml": "packages: [packages/*]\n",
    "package.json": '{ "type": "module", "scripts": { "test": "vitest run" }, "devDependencies": { "vitest": "^4" } }',
    "packages/dates/package.json": JSON.stringify({
      ...{ name: "dates", version: "1.0.0", type: "module", main: "index.js" },
      dependencies: { "date-fns": "^4", zod: "^4" },
    }),
    "packages/dates/index.js": `import { addDays } from "date-fns/addDays"; import { z } from "zod";
      export const later = (day, days) => addDays(z.coerce.date().parse(day), days);`,
    "packages/app/package.json": '{ "name": "app", "type": "module", "dependencies": { "dates": "workspace:*" } }',
    ...many(tests, (index) => [
      `packages/app/${index}.test.js`,
      `import { later } from "dates"; import { expect, test } from "vitest";
      test("is later", () => { for (let day = 1; day < 3e4; day++) expect(later(0, day) > 0).toBe(true); }, 6e4);`,
    ]),
  }),
  prepare(cwd) {
    execSync("pnpm install", { cwd, stdio: "pipe" });
    return { dependencies: "with Vitest, Zod and date-fns" };
  },
  change: (round) => ({
    [`packages/dates/part${round}.js`]: "export const part = 1;\n",
    [`packages/app/part${round}.test.js`]: `import { part } from "dates/part${round}.js"; import { expect, test } from "vitest";
      test("is one", () => expect(part).toBe(1));\n`,
  }),
};

const python: Project = {
  files: (tests) => ({
    ".gitignore": "__pycache__\n*.egg-info\n.venv\n.pytest_cache\n",
    "pyproject.toml": '[project]\nname = "sums"\nversion = "1"\ndependencies = ["packaging", "pytest"]\n',
    "src/sums/__init__.py":
      "from packaging.version import Version\n\ndef newer(a, b):\n    return Version(a) > Version(b)\n",
    ...many(tests, (index) => [
      `tests/test_${index}.py`,
      'from sums import newer\n\ndef test_newer():\n    assert all(newer(f"1.{n}", "1.0") for n in range(1, 50000))\n',
    ]),
  }),
  prepare(cwd) {
    if (works(`python3 -m pip download --retries 0 --no-deps -d "${cwd}/.venv" packaging`, cwd))
      return { dependencies: "with pytest and packaging" };
    const pip = ".venv/bin/pip install --no-index --no-build-isolation -e .";
    const [install, check] = [`python3 -m venv --system-site-packages .venv && ${pip}`, ".venv/bin/python -m pytest"];
    return { dependencies: "with the machine's pytest", settings: { install, check, testFiles: `${check} {files}` } };
  },
  change: (round) => ({
    [`src/sums/part${round}.py`]: "part = 1\n",
    [`tests/test_part${round}.py`]: `from sums.part${round} import part\n\ndef test_part():\n    assert part == 1\n`,
  }),
};

const cargo: Project = {
  files: (tests) => ({
    ".gitignore": "target\n",
    "Cargo.toml": '[package]\nname = "sums"\nversion = "1.0.0"\nedition = "2021"\n',
    "src/lib.rs": library(0),
    "tests/all.rs": Array.from(
      { length: tests },
      (_, index) => `#[test] fn sums_${index}() { assert!(sums::sum(100_000_000) > 0); }\n`,
    ).join(""),
  }),
  prepare(cwd) {
    appendFileSync(join(cwd, "Cargo.toml"), '[dependencies]\nregex = "1"\nserde_json = "1"\n');
    if (works("CARGO_NET_RETRY=0 cargo fetch", cwd)) return { dependencies: "with regex and serde_json" };
    execSync("git checkout Cargo.toml && cargo generate-lockfile --offline", { cwd, stdio: "pipe" });
    return { dependencies: "without dependencies" };
  },
  change: (round) => ({
    "src/lib.rs": library(round + 1),
    [`tests/part${round}.rs`]: `#[test] fn is_one() { assert_eq!(sums::part${round}(), 1); }\n`,
  }),
};

function library(parts: number): string {
  const added = Array.from({ length: parts }, (_, index) => `pub fn part${index}() -> u8 { 1 }\n`);
  return `pub fn sum(up_to: u64) -> u64 { (0..up_to).fold(0, |sum, n| sum + n % 7) }\n${added.join("")}`;
}

export const PROJECTS: Record<string, Project> = { pnpm, Python: python, Cargo: cargo };
