import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { tempDir } from "../../../../test/support/temp.ts";
import { readState } from "../../src/guided/files/garden-state.ts";
import { Layout } from "../../src/guided/files/layout.ts";
import { listOwners } from "../../src/guided/files/owners.ts";

const source = (name) => JSON.stringify(pathToFileURL(join(import.meta.dirname, "../../src/guided", name)));

/** A process that runs `body` for each `line` that it is sent, and answers with the result or the error's code. */
function session(cwd, sessionId, body) {
  const script = `import { Gardener } from ${source("gardener.ts")};
    import { setEntry } from ${source("files/garden-state.ts")};
    import { createInterface } from "node:readline";
    const gardener = new Gardener(process.cwd(), { sessionId: "${sessionId}" });
    for await (const line of createInterface(process.stdin))
      try { ${body}; console.log("done"); } catch (error) { console.log(error.code); }`;
  const child = spawn(process.execPath, ["--input-type=module", "-e", script], { cwd });
  onTestFinished(() => child.kill("SIGKILL"));
  const answers = createInterface(child.stdout)[Symbol.asyncIterator]();
  return { child, ask: async (line) => child.stdin.write(`${line}\n`, () => {}) && (await answers.next()).value };
}

test("of two processes that start one garden at once, at most one gets it", async () => {
  const cwd = tempDir();
  const start = 'if (gardener.active()) gardener.stop(); gardener.start({ id: "w", steps: [] }, line, [], {})';
  const rivals = ["one", "two"].map((id) => session(cwd, id, start));
  for (let round = 0; round < 40; round++) {
    const answers = await Promise.all(rivals.map(({ ask }) => ask(`g${round}`)));
    const winners = answers.filter((answer) => answer !== "garden-in-use");
    expect([[], ["done"]]).toContainEqual(winners);
    expect(listOwners(new Layout(cwd)).states).toHaveLength(winners.length);
  }
  expect(await rivals[0].ask("alone")).toBe("done");
});

test("the state file is whole while it is being written, and after a kill", async () => {
  const cwd = tempDir();
  const { child, ask } = session(cwd, "writer", 'setEntry(gardener.layout, "g", "k", line.repeat(900_000))');
  const length = () => readState(new Layout(cwd), "g").values.k.value.length;
  await ask("a");
  child.stdin.write("b\n".repeat(200));
  for (let read = 0; read < 100; read++) expect(length()).toBe(900_000);
  child.kill("SIGKILL");
  await once(child, "close");
  expect(length()).toBe(900_000);
});
