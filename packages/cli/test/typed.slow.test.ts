import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { cli } from "../../../test/support/cli.ts";
import { startModelServer } from "../../../test/support/model-server.ts";
import { isAlive, pidFrom, until } from "../../../test/support/processes.ts";
import { tempDir, writeFiles } from "../../../test/support/temp.ts";
import { terminal } from "./overnight/support.ts";

const HEAD = `import { exec, execSync, spawn, spawnSync } from "node:child_process";
import { appendFileSync, existsSync } from "node:fs";
import { createAgentStep, createQuestionnaireStep, createStep, createWorkflow } from "@kimchi-dev/kimchi-workflows";
import { Type } from "typebox";
`;
const project = (files) =>
  tempDir(
    Object.fromEntries(Object.entries(files).map(([name, text]) => [`.pi/workflows/${name}.workflow.ts`, HEAD + text])),
  );
const runIdOf = (user) => user.runDirs().find((name) => !name.startsWith("."));
const respond = (answer) => ({ tools: [{ name: "respond", input: { answer } }] });

test("an agent asks in round 2, and an answer from a new process continues that round", async () => {
  const server = await startModelServer();
  onTestFinished(() => server.close());
  const cwd = project({
    rounds: `
const note = createStep({ name: "note", run: ({ ctx }) => appendFileSync("notes", ctx.path + "\\n") });
const draft = createAgentStep({
  name: "draft",
  asks: true,
  output: Type.Object({ done: Type.Boolean() }),
  prompt: ({ ctx }) => "Draft " + ctx.scope().iteration,
});
const round = createWorkflow({ name: "round" }).then(note).then(draft).commit();
export default createWorkflow({ name: "rounds" }).dountil(round, (_, last) => last.done, { name: "loop" }).commit();`,
  });
  const options = ["red", "blue"].map((value) => ({ value, label: value }));
  const questions = [{ key: "colour", header: "Colour", question: "Which colour?", kind: "single", options }];
  server.push(respond({ done: false }), respond({ askUser: { questions } }), respond({ done: true }));
  const user = cli(cwd, { server });

  const asked = await user.run(["rounds", "--json"]);
  expect([asked.code, asked.json.status, asked.json.question.question]).toEqual([3, "waiting", "Which colour?"]);
  const refused = await user.run(["resume", asked.runId, "--answer", "green"]);
  expect([refused.code, server.requests.length]).toEqual([3, 2]);
  expect(refused.stdout).toContain('"green" is not one of red, blue');

  const done = await user.run(["resume", asked.runId, "--answer", "blue"], { cwd: tempDir() });
  expect([done.code, done.lines.at(-1), server.requests.length]).toEqual([0, '{"done":true}', 3]);
  expect(server.requests[2].userTexts.join("\n")).toMatch(/Draft 1.*Draft 2.*"colour": "blue"/s);
  expect(JSON.stringify(server.requests[2].body.messages)).toContain("Which colour?");
  expect(readFileSync(join(cwd, "notes"), "utf8")).toBe("loop#1/note\nloop#2/note\n");
  const shown = await user.run(["show", asked.runId]);
  expect(shown.stdout).toMatch(
    /✓ ask loop#2\/draft.*\n.*✓ input loop#2\/draft: Which colour\?.*\n.*✓ ask loop#2\/draft/,
  );
});

test("input is checked before a run exists, and what steps print stays off stdout", async () => {
  const cwd = project({
    echo: `console.log("loading");
const N = Type.Object({ n: Type.Number() });
export default createWorkflow({ name: "echo", input: N }).then(createStep({ name: "say", input: N, run({ input, logger }) {
  console.log("printed");
  logger.info("logged", input);
  if (input.n < 0) throw new Error("negative");
  return input;
} })).commit();`,
  });
  writeFiles(cwd, { "in put.json": '\uFEFF{ "n": 2 }\r\n' });
  const user = cli(cwd);
  const bad = await user.run(["echo", "--input", '{"n":"x"}']);
  expect([bad.code, bad.errorLines[1]]).toEqual([2, expect.stringContaining("/n: must be number")]);
  expect((await user.run(["echo"])).stderr).toContain("missing input");
  expect(user.runDirs()).toEqual([]);

  const run = await user.run(["echo", "--input", "@in put.json", "--json"]);
  expect([run.lines.length, run.json.result]).toEqual([2, { n: 2 }]);
  expect(run.errorLines).toEqual(["loading", "say", "printed", "say: logged { n: 2 }"]);
  const failed = await user.run(["echo", "--input", '{"n":-1}', "--json"]);
  expect(failed.json).toMatchObject({ error: "say: negative", location: ".pi/workflows/echo.workflow.ts:10" });
});

test.each([
  ["SIGINT", 130],
  ["SIGKILL", null],
])(
  "one typed run executes at a time, and after %s in a deaf step it blocks nobody and resumes",
  async (signal, code) => {
    const cwd = project({
      hang: `export default createWorkflow({ name: "hang" })
  .then(createStep({ name: "first", run: () => appendFileSync("notes", "first") }))
  .then(createStep({ name: "deaf", run: () => existsSync("go") || new Promise(() => console.log("hanging")) }))
  .commit();`,
      form: `export default createWorkflow({ name: "form" }).then(createQuestionnaireStep({ name: "q", output: Type.String() })).commit();`,
    });
    const user = cli(cwd);
    const hanging = user.start(["hang"]);
    await until(() => hanging.stderr().includes("hanging"));
    const refused = await user.run(["form"]);
    hanging.child.kill(signal);
    const { runId, ...ended } = await hanging.done;
    expect([refused.code, ended.code]).toEqual([1, code]);
    expect(refused.stderr).toContain(`workflows stop ${runId}`);

    expect((await user.run(["form"])).code).toBe(3);
    writeFiles(cwd, { go: "" });
    expect((await user.run(["resume", runId], { cwd: tempDir() })).lines.at(-1)).toBe("true");
    expect(readFileSync(join(cwd, "notes"), "utf8")).toBe("first");
  },
);

test.each([
  ["a result", `spawnSync("sh", ["-c", CHECK]).status === 0`],
  ["an optional step's failure", "Boolean(execSync(CHECK))"],
])("Ctrl+C that ends a synchronous child is not saved as %s", async (_what, code) => {
  const cwd = project({
    gate: `const CHECK = "test -e go || { touch checking; exec sleep 600; }";
const first = createStep({ name: "first", run: () => appendFileSync("notes", "first") });
const check = createStep({ name: "check", optional: true, run: () => ${code} });
export default createWorkflow({ name: "gate" }).parallel([first, check]).commit();`,
  });
  const user = cli(cwd);
  const screen = terminal(user, ["gate"]);
  await until(() => existsSync(join(cwd, "checking")));
  screen.type("\u0003");
  expect((await screen.done).code).toBe(130);
  writeFiles(cwd, { go: "" });
  expect((await user.run(["resume", runIdOf(user), "--json"])).json.result).toEqual({ check: true });
  expect(readFileSync(join(cwd, "notes"), "utf8")).toBe("first");
});

test.each(["stop", "SIGTERM", "SIGKILL"])("the processes that a step starts do not survive %s", async (how) => {
  const cwd = project({
    serve: `async function run() {
  if (existsSync("go")) return String(spawnSync("sh", ["-c", "ps -o stat= -p $(cat own),$(cat orphan)"]).stdout);
  await new Promise((done) => setTimeout(done));
  execSync("sleep 600 >/dev/null 2>&1 & echo $! > orphan");
  const options = { detached: true, stdio: "ignore", env: { ...process.env, MORE: "1" } };
  return new Promise((done) => spawn("sh", ["-c", "trap '' TERM; echo $$ > own; exec sleep 600"], options).on("exit", done));
}
export default createWorkflow({ name: "serve" }).then(createStep({ name: "serve", run })).commit();`,
  });
  const user = cli(cwd);
  const running = user.start(["serve"]);
  const pids = [await pidFrom(join(cwd, "own")), await pidFrom(join(cwd, "orphan"))];
  onTestFinished(() => pids.filter(isAlive).forEach((pid) => void process.kill(pid, "SIGKILL")));
  if (how === "stop") await user.run(["stop", runIdOf(user)]);
  else running.child.kill(how);
  await running.done;
  if (how !== "SIGKILL") expect(pids.filter(isAlive)).toEqual([]);
  writeFiles(cwd, { go: "" });
  // What the resumed step sees of them: nothing, or zombies.
  expect((await user.run(["resume", runIdOf(user), "--json"])).json.result).toMatch(/^(Z.*\n)*$/);
});

test("a server that a step leaves running ends with the run, and its rejection fails nothing", async () => {
  const cwd = project({
    serve: `const start = createStep({ name: "start", run: () =>
  void new Promise((_, fail) => exec("echo $$ > pid; exec sleep 600", fail)) });
const use = createStep({ name: "use", run: () => String(execSync("until [ -s pid ]; do sleep 0.05; done; cat pid")) });
export default createWorkflow({ name: "serve" }).then(start).then(use).commit();`,
  });
  const { code, json, errorLines } = await cli(cwd).run(["serve", "--json"]);
  const pid = Number(json.result);
  onTestFinished(() => void (isAlive(pid) && process.kill(pid)));
  expect([code, errorLines, isAlive(pid)]).toEqual([0, ["start", "use"], false]);
});

test("a stop during a synchronous step keeps its result", async () => {
  const cwd = project({
    deploy: `const run = ({ ctx }) => String(execSync(\`echo once >> notes; touch "$XDG_STATE_HOME/workflows/runs/\${ctx.runId}/stop-requested"; sleep 0.3\`));
export default createWorkflow({ name: "deploy" }).then(createStep({ name: "deploy", run })).map(() => 1).commit();`,
  });
  const user = cli(cwd);
  const { code, runId } = await user.run(["deploy"]);
  expect([code, (await user.run(["resume", runId])).code]).toEqual([130, 0]);
  expect(readFileSync(join(cwd, "notes"), "utf8")).toBe("once\n");
});

test("an error that nothing catches fails the run by its line, and an aborted child is no such error", async () => {
  const cwd = project({
    stray: `const slow = createStep({ name: "slow", optional: true, maxDurationMs: 1, run: ({ abortSignal: signal }) =>
  new Promise((done) => spawn("sleep", ["600"], { signal }).on("close", done)) });
const stray = createStep({ name: "stray", run: () => new Promise(() => Promise.reject(new Error("forgot"))) });
export default createWorkflow({ name: "stray" }).then(slow).then(stray).commit();`,
  });
  const { code, json, stderr } = await cli(cwd).run(["stray", "--json"]);
  expect([code, json.code, json.location], stderr).toEqual([1, "uncaught-error", ".pi/workflows/stray.workflow.ts:7"]);
  expect(json.error).toContain("forgot");
  expect(stderr).not.toContain("    at ");
});

test("a form on a terminal says what each field takes, and keeps what was typed when one is refused", async () => {
  const cwd = project({
    form: `const choice = Type.Union([Type.Literal("a"), Type.Literal("b")]);
const output = Type.Object({
  name: Type.String({ maxLength: 3 }), port: Type.Integer({ default: 80 }), tls: Type.Boolean(),
  zone: Type.Optional(choice), tags: Type.Array(choice, { default: ["b"] }),
}, { title: "Settings" });
export default createWorkflow({ name: "form" }).foreach(createQuestionnaireStep({ name: "q", output }), () => [1]).commit();`,
  });
  const screen = terminal(cli(cwd), ["form"]);
  let seen = 0;
  async function answer(prompt, keys) {
    await until(() => screen.text().includes(`◆  ${prompt}`, seen));
    seen = screen.text().length;
    screen.type(`${keys}\r`);
  }
  const prompts = ["name", "port (a whole number; default 80)", "tls", "zone", "tags"];
  for (const round of [
    ["Adam", "", "", "jj", ""],
    ["\u007f", "", "", "jj", ""],
  ]) {
    for (const [index, keys] of round.entries()) await answer(prompts[index], keys);
  }
  const { text } = await screen.done;
  expect(text).toMatch(/Settings \(foreach-1@0\/q\).*not taken: \/name/s);
  expect(text).toContain('[{"name":"Ada","port":80,"tls":true,"tags":["b"]}]');
});

test("a format that the workflow registers is checked", async () => {
  const cwd = project({
    codes: `import { Format } from "typebox/format";
Format.Set("ticket", (text) => text.startsWith("T-"));
const input = Type.Object({ id: Type.String({ format: "ticket" }) });
export default createWorkflow({ name: "codes", input }).then(createStep({ name: "ok", run: () => 1 })).commit();`,
  });
  const run = (id) => cli(cwd).run(["codes", "--input", JSON.stringify({ id })]);
  expect((await run("T-1")).code).toBe(0);
  expect((await run("1")).stderr).toContain('must match format "ticket"');
});
