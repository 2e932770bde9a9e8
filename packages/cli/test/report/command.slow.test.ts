import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { cli } from "../../../../test/support/cli.ts";
import { startModelServer } from "../../../../test/support/model-server.ts";
import { tempDir } from "../../../../test/support/temp.ts";
import { textIn } from "./text.ts";

test("show --html writes a real Pi session with its tool calls and cost, and prints the path", async () => {
  const server = await startModelServer({ text: "It says <b>hello</b>." });
  onTestFinished(() => server.close());
  server.push({ tools: [{ name: "read", input: { path: "note.txt" } }] });
  const cwd = tempDir({ "ask.js": 'return await agent("Read the note.");', "note.txt": "héllo, 世界" });
  const user = cli(cwd, { server });
  const { runId, json } = await user.run(["./ask.js", "--json"]);

  const shown = await user.run(["show", runId.slice(-8), "--html", "my run.html"]);
  expect(shown).toMatchObject({ code: 0, lines: [join(cwd, "my run.html")], stderr: "" });
  const page = readFileSync(join(cwd, "my run.html"), "utf8");
  expect(textIn(page)).toContain("Tool read path note.txt Result of read héllo, 世界");
  expect(page).not.toContain("<b>hello</b>");
  expect(json.cost).toBeGreaterThan(0);
  expect(textIn(page, "verdict")).toContain(`$${json.cost.toFixed(2)} `);
  expect(textIn(page, "verdict")).toMatch(/\d+% of input from the cache/);
});

test.each([
  [["--html"], 2, "--html needs a value"],
  [["--html="], 2, "--html needs a file"],
  [["--html", "a.html", "--json"], 2, "give --html or --json, not both"],
  [["--html", "a.html"], 1, "no run 0123abcd"],
])("show %j is refused", async (flags, code, message) => {
  const refused = await cli(tempDir()).run(["show", "0123abcd", ...flags]);
  expect(refused).toMatchObject({ code, stdout: "", stderr: expect.stringContaining(message) });
});
