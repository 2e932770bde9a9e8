import { expect, onTestFinished, test } from "vitest";
import { cli } from "../../../../test/support/cli.ts";
import { startModelServer } from "../../../../test/support/model-server.ts";
import { tempDir, writeFiles } from "../../../../test/support/temp.ts";

test("after an edit of a script's helper, every advice is to reload, and that works", async () => {
  const { run, cwd } = cli(
    tempDir({
      "a.js": `import { go } from "./lib.js"; await sh("true"); return go()`,
      "lib.js": `export const go = () => { throw new Error("slip") }`,
      ".workflows/workflows/unused.js": "return 1",
    }),
  );
  const { runId, stderr } = await run(["a.js"]);
  expect(stderr).not.toContain("--reload");
  writeFiles(cwd, { "lib.js": `export const go = () => "mended"`, ".workflows/workflows/unused.js": "return 2" });
  const advice = `take your edit of lib.js, and continue with: workflows resume ${runId} --reload`;
  expect((await run(["show", runId])).lines.at(-1)).toBe(advice);
  const { errorLines } = await run(["resume", runId]);
  expect([errorLines[0], errorLines.at(-1)]).toEqual([
    expect.stringMatching(/^warning: lib\.js has been edited.*--reload$/),
    advice,
  ]);
  expect(await run(["resume", runId, "--reload"])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("mended"),
  });
});

test("an error of optimize has no class name", async () => {
  const server = await startModelServer();
  onTestFinished(() => server.close());
  const { errorLines } = await cli(tempDir(), { server }).run(["optimize", "ship", "--items", "nowhere"]);
  expect(errorLines.find((line) => line.startsWith("failed"))).toMatch(
    /^failed optimize: cannot open the items folder/,
  );
});
