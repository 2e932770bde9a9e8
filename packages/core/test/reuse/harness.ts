import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { tempDir } from "../../../../test/support/temp.ts";
import { project } from "../merge/harness.ts";

/** A project whose commands count their runs. Its install writes `deps/`, and its suite runs each `test/*.test.sh`. */
export function counting(files = {}, config = {}) {
  const log = join(tempDir(), "log");
  const count = (what) => `echo ${what} >> "${log}"`;
  const p = project({
    ".gitignore": "deps/\n",
    "deps.lock": "1\n",
    "install.sh": `${count("install")}; mkdir deps; cp deps.lock deps/version\n${files["more.sh"] ?? ""}`,
    "suite.sh": `${count("suite")}; cmp deps.lock deps/version || exit 1; exec sh some.sh test/*.test.sh`,
    "some.sh": 'for file in "$@"; do sh "$file" || exit 1; done',
    "test/a.test.sh": "true\n",
    ".workflows/config.json": JSON.stringify({
      ...{ install: "sh install.sh", check: "sh suite.sh", testFiles: "sh some.sh {files}", ...config },
    }),
    ...files,
  });
  /** The installs and the whole suites since the last call. */
  function counts() {
    const lines = existsSync(log) ? readFileSync(log, "utf8").split("\n") : [];
    rmSync(log, { force: true });
    return ["install", "suite"].map((what) => lines.filter((line) => line === what).length);
  }
  const ship = (item, written, options) => p.ship(item, written, { quick: true, evidence: true, ...options });
  return { ...p, counts, ship };
}

export const withTest = (name) => ({ [`${name}.txt`]: "new\n", [`test/${name}.test.sh`]: `test -f "${name}.txt"\n` });
