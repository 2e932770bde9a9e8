import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, test } from "vitest";
import { BIN } from "../../../test/support/cli.ts";
import { tempDir, writeFiles } from "../../../test/support/temp.ts";
import { ROOT, readPage } from "./source.ts";

const BLOCK = /^```(\w+)(?: \[([^\n]+)\])?\n(.*?)^```$/gms;
const page = readPage("guide/start").replace(
  /^<<< @\/\.\.\/\.\.\/(\S+) (.*)$/gm,
  (_, file, title) => `\`\`\`js ${title}\n${readFileSync(join(ROOT, file), "utf8")}\`\`\``,
);

// A `js` block is saved under its title, an `sh` block without a title is run, and a `text` block is from its output.
test("the five-minute start works as it is written, without credentials", () => {
  const cwd = tempDir();
  const bin = tempDir({ workflows: `#!/bin/sh\nexec "${process.execPath}" "${BIN}" "$@"\n` });
  const env = { ...process.env, PATH: bin + delimiter + process.env.PATH, TMPDIR: tempDir() };
  const exitCodes = [];
  let [runId, output] = ["", ""];
  for (const [, language, title, text] of page.matchAll(BLOCK)) {
    if (language === "js") writeFiles(cwd, { [title]: text });
    if (language === "text") expect(output.split("\n")).toEqual(expect.arrayContaining(text.trimEnd().split("\n")));
    if (language !== "sh" || title) continue;
    const script = `exec 2>&1\n${text.replaceAll("<run-id>", runId)}`;
    const { status, stdout } = spawnSync("sh", ["-ec", script], { cwd, env, encoding: "utf8" });
    exitCodes.push(status);
    runId = /^run (\S+)/m.exec(stdout)?.[1] ?? runId;
    output = stdout
      .replaceAll(runId, "<run-id>")
      .replace(/, [0-9a-f]{7}$/m, ", <commit>")
      .replace(/(?<= failed: ).*/, "…");
  }
  expect(exitCodes).toEqual([0, 0, 0, 1, 3, 0, 0]);
  expect(readFileSync(join(cwd, "demo.html"), "utf8")).toContain("<h1>Make slugify handle punctuation</h1>");
  expect(readFileSync(join(cwd, "notes.txt"), "utf8")).toBe("1.4: faster search");
});
