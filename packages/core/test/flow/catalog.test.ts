import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { ProjectTrustStore } from "@earendil-works/pi-coding-agent";
import { afterEach, expect, test, vi } from "vitest";
import { until } from "../../../../test/support/processes.ts";
import { tempDir, writeFiles } from "../../../../test/support/temp.ts";
import { piTrusts } from "../../src/catalog/pi-trust.ts";
import { checkWorkflow, listWorkflows, resumeRun, startRun } from "../../src/index.ts";

afterEach(() => vi.unstubAllEnvs());

const source = (name, chain = ".map(() => 1)") =>
  `import { createWorkflow, createStep, createQuestionnaireStep } from "@workflows/core/flow";
import { Type } from "typebox";
export default createWorkflow({ name: "${name}" })${chain}.commit();\n`;
const trustAll = () =>
  vi.stubEnv("PI_CODING_AGENT_DIR", tempDir({ "settings.json": '{"defaultProjectTrust":"always"}' }));
const typedIn = async (options) =>
  (await listWorkflows(options)).filter(({ kind, path }) => kind === "typed" && path.includes("workflows test-"));

test("trust is what Pi's own store says", () => {
  const [agentDir, root] = [tempDir(), tempDir()];
  vi.stubEnv("PI_CODING_AGENT_DIR", agentDir);
  const folders = ["yes/inner", "yes/no/inner", "other"].map((name) => join(root, name));
  for (const folder of folders) mkdirSync(folder, { recursive: true });
  const store = new ProjectTrustStore(agentDir);
  store.set(join(root, "yes"), true);
  store.set(join(root, "yes/no"), false);
  expect(folders.map((folder) => store.get(folder))).toEqual([true, false, null]);
  expect(folders.map(piTrusts)).toEqual([true, false, false]);
  writeFiles(agentDir, { "settings.json": '{"defaultProjectTrust":"always"}' });
  expect(folders.map(piTrusts)).toEqual([true, false, true]);
});

test("in an untrusted project, only the file that the user names is imported", async () => {
  const marks = `import { writeFileSync } from "node:fs"; writeFileSync(__dirname + "/ran", "");\n`;
  const cwd = tempDir({
    ".pi/workflows/a.workflow.ts": source("alpha"),
    ".pi/workflows/b.workflow.ts": marks + source("b"),
  });
  expect((await typedIn({ cwd })).map(({ name }) => name)).toEqual(["a", "b"]);
  await expect(startRun("alpha", { cwd })).rejects.toThrow("go by their file names");
  expect(await startRun("a", { cwd })).toMatchObject({ workflow: "alpha", result: 1 });
  expect(existsSync(join(cwd, ".pi/workflows/ran"))).toBe(false);
  await checkWorkflow("b", { cwd });
  expect(existsSync(join(cwd, ".pi/workflows/ran"))).toBe(true);
});

test("a package's typed workflow needs no trust, and the project's replaces it", async () => {
  const packages = [tempDir({ "workflows/made.workflow.ts": source("made") })];
  expect((await startRun("made", { cwd: tempDir(), packages })).result).toBe(1);
  const cwd = tempDir({ ".workflows/workflows/made.workflow.ts": source("made", ".map(() => 2)") });
  expect((await startRun("made", { cwd, packages })).result).toBe(2);
  expect(await typedIn({ cwd, packages })).toHaveLength(1);
});

test("a broken file is named with its line, and hides no other", async () => {
  trustAll();
  const files = {
    builder: source("builder").replace(".commit()", ""),
    empty: source("empty", ""),
    good: `\uFEFF${source("fine").replaceAll("\n", "\r\n")}`,
    imports: `import "./nothing.ts";\n${source("imports")}`,
    syntax: "\nconst = 1;",
    throws: "type A = {\n  a: 1;\n};\nthrow new Error('no');",
    twin1: source("twin"),
    twin2: source("twin"),
  };
  const cwd = tempDir(
    Object.fromEntries(Object.entries(files).map(([name, text]) => [`.pi/workflows/${name}.workflow.ts`, text])),
  );
  expect((await typedIn({ cwd })).map(({ name, problem }) => problem?.replace(".pi/workflows/", "") ?? name)).toEqual([
    expect.stringMatching(/^builder.workflow.ts: .*\.commit\(\)/),
    expect.stringMatching(/^empty.workflow.ts:3: workflow empty: it is empty/),
    "fine",
    expect.stringMatching(/^imports.workflow.ts:1: Cannot find module/),
    expect.stringMatching(/^syntax.workflow.ts:2: .*Unexpected token/),
    "throws.workflow.ts:4: no",
    expect.stringContaining("another workflow is named twin"),
    expect.stringContaining("another workflow is named twin"),
  ]);
  expect((await startRun("fine", { cwd })).result).toBe(1);
  await expect(startRun("twin", { cwd })).rejects.toMatchObject({ code: "ambiguous-workflow" });
});

test("a resume reloads the file, and refuses an edit that a saved step does not fit", async () => {
  const file = (name, type, question) => ({
    "w.workflow.ts": source(
      "w",
      `.then(createStep({ name: "${name}", output: Type.${type}(), run: () => 1 }))
       .then(createQuestionnaireStep({ name: "q", output: Type.String({ description: "${question}" }) }))`,
    ),
  });
  const cwd = tempDir(file("a", "Number", "Keep it?"));
  const { runId } = await startRun("w.workflow.ts", { cwd });
  const resumeWith = (files, options) => {
    writeFiles(cwd, files);
    return resumeRun(runId, options);
  };
  expect((await resumeWith(file("b", "Number", "Keep it?"))).error).toContain("saved step a no longer fits");
  expect((await resumeWith(file("a", "String", "Keep it?"))).error).toContain("must be string");
  const reworded = await resumeWith(file("a", "Number", "Delete it?"), { answer: "yes" });
  expect(reworded.question).toMatchObject({ question: "Delete it?" });
  expect((await resumeRun(runId, { answer: "no" })).result).toBe("no");
});

test("a file's top level sees the run's directory, on a start and on a resume", async () => {
  const chain = `.then(createQuestionnaireStep({ name: "q", output: Type.String() })).map(() => root)`;
  const cwd = tempDir({ "w.ts": `const root = process.cwd();\n${source("w", chain)}` });
  const before = process.cwd();
  const { runId } = await startRun("w.ts", { cwd });
  expect((await resumeRun(runId, { answer: "go" })).result).toBe(cwd);
  writeFiles(cwd, { "w.ts": `const root = process.cwd();\n${source("w", ".map(() => root)")}` });
  expect((await startRun("w.ts", { cwd })).result).toBe(cwd);
  expect(process.cwd()).toBe(before);
});

test("a process executes one typed run at a time, so that no step works in another project", async () => {
  const { promise: gate, resolve: open } = Promise.withResolvers();
  const entered = vi.fn(() => gate);
  vi.stubGlobal("entered", entered);
  const files = { "w.ts": source("w", ".map(() => entered().then(() => process.cwd()))") };
  const [first, second] = [tempDir(files), tempDir(files)];
  const running = startRun("w.ts", { cwd: first });
  await until(() => entered.mock.calls.length > 0);
  await expect(startRun("w.ts", { cwd: second })).rejects.toMatchObject({ code: "process-busy" });
  open();
  expect((await running).result).toBe(first);
  expect((await startRun("w.ts", { cwd: second })).result).toBe(second);
});

test("a listing gives the schema of a typed workflow's input", async () => {
  const source = `import { Type } from "typebox"; import { createStep, createWorkflow } from "@workflows/core/flow";
    const input = Type.Object({ size: Type.Number() });
    export default createWorkflow({ name: "sized", input }).then(createStep({ name: "a", run() {} })).commit();`;
  const listed = await listWorkflows({
    cwd: tempDir(),
    packages: [tempDir({ "workflows/sized.workflow.ts": source })],
  });
  const schema = { type: "object", required: ["size"], properties: { size: { type: "number" } } };
  expect(listed.find(({ name }) => name === "sized").args.input.schema).toEqual(schema);
});

test("questions that parallel arms ask in the same words can be told apart", async () => {
  const arms = `.parallel(["x", "y"].map((name) => createQuestionnaireStep({ name, output: Type.String({ description: "Port?" }) })))`;
  const { questions } = await startRun("a.workflow.ts", { cwd: tempDir({ "a.workflow.ts": source("a", arms) }) });
  expect(questions.map(({ question }) => question)).toEqual(["Port? (parallel-1/x)", "Port? (parallel-1/y)"]);
});
