import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { BIN, cli } from "../../../test/support/cli.ts";
import { startModelServer } from "../../../test/support/model-server.ts";
import { shipHandler } from "../../../test/support/ship-script.ts";
import { git, tempDir, tempRepo, writeFiles } from "../../../test/support/temp.ts";
import { ROOT, readPage } from "./source.ts";

const BLOCK = /^```(\w+)(?: \[([^\n]+)\])?\n(.*?)^```$/gms;
const PROJECT = { Makefile: "test:\n\t@echo 1 test passed\n" };

async function user(handler) {
  const server = await startModelServer(handler);
  onTestFinished(() => server.close());
  const bin = tempDir({ workflows: `#!/bin/sh\nexec "${process.execPath}" "${BIN}" "$@"\n` });
  return cli(tempRepo(PROJECT), { server, env: { PATH: bin + delimiter + process.env.PATH } });
}

/** Saves each block that has a file's name as its title, and runs each line of the untitled `sh` blocks. */
async function follow(page, { cwd, env }) {
  const text = page.replace(
    /^<<< @\/\.\.\/\.\.\/(\S+) (.*)$/gm,
    (_, file, title) => `\`\`\`js ${title}\n${readFileSync(join(ROOT, file), "utf8")}\`\`\``,
  );
  const failed = [];
  let runId = "";
  for (const [, language, title, body] of text.matchAll(BLOCK)) {
    if (language !== "sh") writeFiles(cwd, { [title]: body });
    if (language !== "sh" || title) continue;
    for (const line of body.trimEnd().split("\n")) {
      const running = promisify(execFile)("sh", ["-c", line.replace("<run-id>", runId)], { cwd, env });
      running.child.stdin.end();
      const { code, stdout, stderr } = await running.catch((error) => error);
      if (code) failed.push({ line, code, stderr });
      runId = /^run (\S+)/m.exec(stdout)?.[1] ?? runId;
    }
  }
  return failed;
}

test("the first night works as it is written", async () => {
  const ship = shipHandler({ answers: { verdict: "SHIP" } });
  const triage = { tools: [{ name: "respond", input: { answer: { items: [] } } }] };
  let requests = 0;
  const { cwd, env } = await user((request) => (requests++ === 0 ? triage : ship(request)));

  expect(await follow(readPage("guide/start"), { cwd, env })).toEqual([]);
  expect(git(cwd, "ls-files", "*.txt").split("\n")).toEqual([
    "reject-empty-tags-in-parsetags.txt",
    "sort-the-tags-by-name.txt",
  ]);
});

test("the script that asks a person waits, and goes on with the answer", async () => {
  const { cwd, env } = await user();
  const section = readPage("guide/scripts")
    .split(/^## /m)
    .find((text) => text.startsWith("Ask a person"));

  expect(await follow(section, { cwd, env })).toMatchObject([{ line: "workflows notes 1.4", code: 3 }]);
  expect(readFileSync(join(cwd, "notes.txt"), "utf8")).toBe("1.4: faster search");
});

test("the README shows the morning that a scripted backlog gives", async () => {
  const is = (word) => (turn) => turn.subject.startsWith(word);
  const finding = "8 FAIL export-invoices-as-csv.txt:1 the manual does not mention the export";
  const { run, cwd } = await user(
    shipHandler({
      files: (turn) =>
        is("Rotate")(turn) ? {} : { [`${turn.subject.toLowerCase().replaceAll(" ", "-")}.txt`]: "1\n" },
      answers: {
        implement: (turn) => (is("Rotate")(turn) ? { text: "Which key store do you use?", notes: [] } : undefined),
        verdict: "SHIP",
        judge: (turn) =>
          is("Export")(turn) ? { answers: [...Array(7).fill("PASS"), "FAIL"], findings: [finding] } : undefined,
      },
    }),
  );
  writeFiles(cwd, { "TODO.md": "- [ ] Reject empty tags\n- [ ] Export invoices as CSV\n- [ ] Rotate the API keys\n" });
  await run(["backlog", "TODO.md", "--check", "make test", "--parallel", "1", "--rounds", "1"]);

  const lines = (text) => text.replace(/\d{8}T\d{6}-|\b[0-9a-f]{8}\b|\$[\d.]+/g, "").split("\n");
  const [, shown] = /\$ workflows inbox\n(.*?)```/s.exec(readFileSync(join(ROOT, "README.md"), "utf8"));
  const { stdout } = await run(["inbox"]);
  expect(lines(stdout)).toEqual(expect.arrayContaining(lines(shown).filter((line) => line !== "…")));
});
