import { execFile } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { cli } from "../../../../test/support/cli.ts";
import { startModelServer } from "../../../../test/support/model-server.ts";
import { shipHandler } from "../../../../test/support/ship-script.ts";
import { git, tempDir, tempRepo, writeFiles } from "../../../../test/support/temp.ts";

const root = fileURLToPath(new URL("../../../..", import.meta.url));
const INSTALLED = {
  "@workflows/core": "core",
  "@workflows/pi-extension": "pi-extension",
  "@earendil-works/pi-coding-agent": "core/node_modules/@earendil-works/pi-coding-agent",
  typebox: "core/node_modules/typebox",
};

/** Runs an example from a project that has the built library installed. */
async function runExample(name, args, { cwd, env }) {
  const project = tempDir();
  for (const folder of ["library", "scripts", "typed"])
    cpSync(join(root, "examples", folder), join(project, folder), { recursive: true });
  for (const [dependency, folder] of Object.entries(INSTALLED)) {
    const link = join(project, "node_modules", dependency);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(join(root, "packages", folder), link);
  }
  return (await promisify(execFile)(process.execPath, [join(project, "library", name), ...args], { cwd, env })).stdout;
}

test("the program in the library's README ships an item", async () => {
  const program = readFileSync(join(root, "examples/library/ship-item.mjs"), "utf8");
  const readme = readFileSync(join(root, "packages/core/README.md"), "utf8");
  expect(readme).toContain(program);
  const server = await startModelServer(shipHandler());
  onTestFinished(() => server.close());
  const user = cli(tempRepo(), { server });
  const output = await runExample("ship-item.mjs", ["Add a greeting"], user);
  expect(readme).toContain(`text\n${output.replace(/\w+\n$/, "<commit>")}\n`);
  expect(git(user.cwd, "log", "-1", "--format=%s", `ship/${user.runDirs()[0]}`)).toBe("Add a greeting");
});

test.each([
  ["fix-until-green", ".js"],
  ["review-changes", ".js"],
  ["secure-ship", ".ts"],
])("the example test of %s passes", async (name, ending) => {
  const source = readFileSync(join(root, "examples/scripts", name + ending), "utf8");
  const user = cli(tempDir({ [`.workflows/workflows/${name}${ending}`]: source }));
  expect(await runExample(`test-${name}.mjs`, [], user)).toMatch(/pass [1-9].*fail 0/s);
});

test("resume-all continues a run that the command started", async () => {
  const user = cli(tempDir({ "a.js": `await sh("true"); await sh("test -f go")` }));
  const { runId } = await user.run(["a.js"]);
  writeFiles(user.cwd, { go: "" });
  expect(await runExample("resume-all.mjs", [], user)).toBe(`${runId}: finished, with 1 calls reused\n`);
});

test("follow-log prints a run's replies", async () => {
  const server = await startModelServer({ text: "Blue." });
  onTestFinished(() => server.close());
  const user = cli(tempDir({ "a.js": `await agent("Name a colour.", { label: "colour" })` }), { server });
  const { runId } = await user.run(["a.js"]);
  expect(await runExample("follow-log.mjs", [runId], user)).toBe("colour Blue.\n");
});

test("the model in pi-host runs a workflow with its tool", async () => {
  const server = await startModelServer(({ lastToolResults }) => ({ text: lastToolResults[0].text }));
  onTestFinished(() => server.close());
  server.push({ tools: [{ name: "workflow", input: { name: "sum" } }] });
  const cwd = tempRepo({ ".workflows/workflows/sum.js": `return "the sum is " + (await sh("expr 40 + 2"))` });
  const user = cli(cwd, { server, env: { PI_OFFLINE: "1" } });
  expect(await runExample("pi-host.mjs", ["Run sum"], user)).toContain("the sum is 42");
});

test("the command's README shows what hello prints", async () => {
  const { run } = cli(tempDir({ "notes.txt": "" }));
  await run(["init"]);
  const { lines, errorLines, runId } = await run(["hello"]);
  const output = [lines[0], ...errorLines, ...lines.slice(1)].join("\n").replaceAll(runId, "<run-id>");
  expect(readFileSync(join(root, "packages/cli/README.md"), "utf8")).toContain(`text\n${output}\n\`\`\``);
});

test("the built test kit checks a format that the test registers", async () => {
  const program = `
    import { createStep, createWorkflow } from "@workflows/core/flow";
    import { createTestRun } from "@workflows/core/testing";
    import { Type } from "typebox";
    import { Format } from "typebox/format";
    Format.Set("ticket", (text) => text.startsWith("T-"));
    for (const id of ["T-1", "1"]) {
      const step = createStep({ name: "id", output: Type.String({ format: "ticket" }), run: () => id });
      console.log((await createTestRun(createWorkflow({ name: "codes" }).then(step).commit())).status);
    }`;
  const options = { cwd: join(root, "packages/core") };
  const { stdout } = await promisify(execFile)(process.execPath, ["--input-type=module", "-e", program], options);
  expect(stdout).toBe("completed\ncrashed\n");
});
