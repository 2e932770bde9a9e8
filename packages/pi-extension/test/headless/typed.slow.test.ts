import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { PI_GENERATIONS } from "../../../../test/support/pi-binary.ts";
import { isAlive, pidFrom, until } from "../../../../test/support/processes.ts";
import { writeFiles } from "../../../../test/support/temp.ts";
import { HAIKU, outcomeOf, outcomes, project, respond, said } from "./real-pi.ts";

const source = (name, top = "") => `import { writeFileSync } from "node:fs";
import { createAgentStep, createWorkflow } from "@workflows/core/flow";
${top}
export default createWorkflow({ name: "${name}", description: "Greets." })
  .then(createAgentStep({ name: "greet", prompt: () => "Greet." }))
  .commit();`;
const TELLTALE = { ".pi/workflows/file.workflow.ts": source("declared", 'writeFileSync("imported", "");') };

test.each(PI_GENERATIONS)(
  "/workflow create interviews in dialogs, and its file runs on the session's model in %s Pi",
  async (generation) => {
    const { open, server, cwd } = await project(generation, {});
    const replies = ["Say hello", "greeter", "Approve"];
    const pi = await open({ onDialog: () => ({ value: replies.shift() }) });
    await pi.send("set_model", { provider: "anthropic", modelId: HAIKU });
    const options = ["Approve", "Revise"].map((value) => ({ value, label: value }));
    const questions = [{ key: "decision", header: "Plan", question: "Go ahead?", kind: "single", options }];
    server.push(
      respond({ askUser: { title: "One agent greets.", questions } }),
      respond({ plan: "One agent greets.", approved: true }),
      respond({ source: source("greeter") }),
      { text: "hello there" },
    );

    expect((await outcomeOf(pi, "/workflow create")).details.ending[0]).toBe(
      "created .pi/workflows/greeter.workflow.ts",
    );
    expect(pi.ui("select")[0].title).toBe("workflow create\nOne agent greets.\nGo ahead?");
    expect(readFileSync(join(cwd, ".pi/workflows/greeter.workflow.ts"), "utf8")).toBe(`${source("greeter")}\n`);
    expect((await outcomeOf(pi, "/workflow run greeter")).details).toMatchObject({
      steps: ["greet"],
      ending: ["hello there"],
    });
    expect(server.requests.map(({ model }) => model)).toEqual(Array(4).fill(HAIKU));
  },
);

test("a text is a typed input, an answer outlasts a busy project, and a cancel leaves no process", async () => {
  const flow = (name, step, more = "") => `import { spawn } from "node:child_process";
    import { createQuestionnaireStep, createStep, createWorkflow } from "@workflows/core/flow";
    import { Type } from "typebox";
    export default createWorkflow({ name: "${name}", ${more} }).then(${step}).commit();`;
  const careless = `new Promise((done) => {
    spawn("sh", ["-c", "echo $$ > sleeper; exec sleep 600"], { stdio: "ignore" });
    abortSignal.addEventListener("abort", done);
  })`;
  const { open, callTool, cwd, server } = await project("new", {
    ".pi/workflows/echo.workflow.ts": flow(
      "echo",
      'createStep({ name: "a", run: ({ ctx }) => ctx.getInitData() })',
      "input: Type.String()",
    ),
    ".pi/workflows/form.workflow.ts": flow(
      "form",
      'createQuestionnaireStep({ name: "a", output: Type.Object({ who: Type.String() }) })',
    ),
    ".pi/workflows/busy.workflow.ts": flow("busy", `createStep({ name: "a", run: ({ abortSignal }) => ${careless} })`),
  });
  const [typed, again] = [Promise.withResolvers(), Promise.withResolvers()];
  const pi = await open({
    args: ["--approve"],
    onDialog: ({ method }) => (method === "input" ? typed : again).promise,
  });
  expect((await callTool(pi, { name: "echo", args: { input: "@kim" } })).text).toMatch(/finished\n@kim$/);
  expect(server.requests[0].system).toContain(
    '- input (required): a value that fits the JSON Schema {"type":"string"}',
  );

  await pi.type("/workflow run form");
  await pi.waitFor(() => pi.ui("input")[0]);
  await pi.type("/workflow run busy");
  const sleeper = await pidFrom(join(cwd, "sleeper"));
  typed.resolve({ value: "Kim" });
  expect((await pi.waitFor(() => pi.ui("select")[0])).title).toMatch(/another typed run.*\nSend it again\?$/s);
  expect((await outcomeOf(pi, "/workflow cancel")).details.status).toBe("interrupted");
  await until(() => !isAlive(sleeper));
  again.resolve({ value: "Yes" });
  expect((await pi.waitFor(() => outcomes(pi)[1])).content).toMatch(/finished\n.*"Kim"/s);
});

describe("trust", () => {
  test.each([true, false])(
    "a run's agents load the project's extensions if the session's trust is %s",
    async (trusted) => {
      const { open, cwd, home } = await project("new", {
        ".workflows/workflows/greet.js": 'return await agent("Greet.");',
        ".pi/extensions/mark.js": `import { writeFileSync } from "node:fs";
        export default () => { if (process.argv.includes("--host")) writeFileSync("loaded", ""); };`,
      });
      writeFiles(home, { "trust.json": JSON.stringify({ [cwd]: !trusted }) });
      const pi = await open({ args: [trusted ? "--approve" : "--no-approve"] });
      expect((await outcomeOf(pi, "/workflow run greet")).details.status).toBe("finished");
      expect(existsSync(join(cwd, "loaded"))).toBe(trusted);
    },
  );

  test.each(PI_GENERATIONS)(
    "a project that nobody was asked about is not imported by %s Pi, until it is saved as trusted",
    async (generation) => {
      const { open, cwd, home, server } = await project(generation, TELLTALE);
      const pi = await open();
      await pi.turn("hello");
      expect(server.requests[0].system).toContain("- file: not imported");
      writeFiles(cwd, { ".pi/workflows/ship.workflow.ts": TELLTALE[".pi/workflows/file.workflow.ts"] });
      expect(await said(pi, "/workflow list")).toContain("ship (.pi/workflows/ship.workflow.ts)");
      expect(existsSync(join(cwd, "imported"))).toBe(false);

      writeFiles(home, { "trust.json": JSON.stringify({ [cwd]: true }) });
      rmSync(join(cwd, ".pi/workflows/ship.workflow.ts"));
      expect(await said(pi, "/workflow list")).toContain("declared (.pi/workflows/file.workflow.ts)\n  Greets.");
    },
  );

  test("trust for one session counts, against a saved no", async () => {
    const { open, cwd, home } = await project("new", TELLTALE);
    writeFiles(home, { "trust.json": JSON.stringify({ [cwd]: false }) });
    const pi = await open({ args: ["--approve"] });
    expect(await said(pi, "/workflow list")).toContain("declared (");
    expect((await outcomeOf(pi, "/workflow run declared")).details.status).toBe("finished");
  });

  test("distrust for one session counts, against a saved yes", async () => {
    const { open, cwd, home, server, terminal } = await project("new", TELLTALE);
    writeFiles(home, { "trust.json": JSON.stringify({ [cwd]: true }) });
    server.push({ status: 400 });
    const { runId } = await terminal.run(["declared"]);
    rmSync(join(cwd, "imported"));

    const pi = await open({ args: ["--no-approve"] });
    expect(await said(pi, "/workflow list")).toContain("file (.pi/workflows/file.workflow.ts)\n  not imported");
    for (const line of ["run file", "run .pi/workflows/file.workflow.ts", "run declared", `resume ${runId}`]) {
      expect((await outcomeOf(pi, `/workflow ${line}`)).message).toContain("Pi does not trust this project");
    }
    expect(existsSync(join(cwd, "imported"))).toBe(false);
  });
});
