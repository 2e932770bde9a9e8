import { symlinkSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { BIN } from "../../../../test/support/cli.ts";
import { startModelServer } from "../../../../test/support/model-server.ts";
import { until } from "../../../../test/support/processes.ts";
import { git, tempDir, writeFiles } from "../../../../test/support/temp.ts";
import { shellWord } from "../../src/output/shell-word.ts";
import { project, refs, terminal } from "./support.ts";

// biome-ignore lint/suspicious/noControlCharactersInRegex: it looks for terminal escapes
const COLOUR = /\u001b\[\d+m/;
const LAUNCHER = `#!/bin/sh\nexec ${shellWord(process.execPath)} ${shellWord(BIN)} "$@"\n`;
const SYSTEM_PATH = "/usr/bin:/bin";

test("the live view shows the agent's tool and the cost, and Ctrl+C leaves the run resumable", async () => {
  const server = await startModelServer({ tools: [{ name: "bash", input: { command: "sleep 120" } }] });
  onTestFinished(server.close);
  const user = project({ server, scripts: { talks: `phase("talk"); await agent("Go");` } });
  const screen = terminal(user, ["talks"]);
  await screen.shows("bash sleep 120");
  await screen.shows("1.1K tokens · $0.0");
  expect(screen.text()).toMatch(/talk\n[\s\S]*◉ ask default {2}\d+s {2}#2/);
  expect(screen.raw()).toMatch(COLOUR);
  screen.type("\u0003");
  expect((await screen.done).text).toContain("interrupted; continue with: ");
});

test("with NO_COLOR and 40 columns, list and show have no colour, and rows fit", async () => {
  const user = project();
  user.open();
  const { runId } = await user.run(["gated", "A long title that is wider than the window \u001b[31m"]);
  const options = { columns: 40, env: { NO_COLOR: "1" } };
  const list = await terminal(user, ["list"], options).done;
  expect(list.text).toMatch(
    new RegExp(`^RUN +STATE +AGE +COST +TITLE\n${runId.slice(-8)} odd +\\d+[sm] +\\$0.00 A long.*…\n$`),
  );
  expect(list.text.split("\n")[1]).toHaveLength(40);
  const show = await terminal(user, ["show", runId], options).done;
  expect(show.text).toMatch(/✓ sh echo second {2}\d+s {2}#3\n/);
  expect(list.raw + show.raw).not.toMatch(COLOUR);
  expect((await user.run(["show", runId])).lines[2]).toMatch(/^ {2}✓ sh echo first {2}\d+s$/);
});

test("a question is asked field by field, again after a wrong answer, and can be left for later", async () => {
  const schema = { type: "object", properties: { n: { type: "integer", minimum: 2 } }, required: ["n"] };
  const two = `const { n } = await input("How many?", { schema: ${JSON.stringify(schema)} }); return n + await input("Of what?");`;
  const user = project({ scripts: { two } });
  const screen = terminal(user, ["two"]);
  await screen.shows("n: Give at least 2. (a whole number)");
  screen.type("x\r");
  await screen.shows("Type a whole number");
  screen.type("\u007f1\r");
  await until(() => screen.text().split("not taken: /n")[1]?.includes("whole number"));
  screen.type("3\r");
  await screen.shows("◆  Of what?");
  screen.type("\u0003");
  const { code, text } = await screen.done;
  expect(code).toBe(3);
  const answer = /^answer with: (.*)/m.exec(text)[1].replace("<answer>", " cats");
  expect((await terminal(user, answer).done).text).toContain("\n3 cats\n");
});

test("a backlog that detaches after its triage names its run once", async () => {
  const triage = { tools: [{ name: "respond", input: { answer: { items: [] } } }] };
  const server = await startModelServer({ hang: true });
  server.push(triage);
  onTestFinished(server.close);
  const user = project({ server });
  writeFiles(user.cwd, { "todo/a.md": "Add a" });
  const { code, text } = await terminal(user, ["backlog", "todo", "--triage", "--detach"]).done;
  const ids = [...text.matchAll(/^run (\S+)$/gm)].map(([, id]) => id);
  await user.run(["stop", ids[0]]);
  expect([code, ids.length]).toEqual([0, 1]);
});

/** Each gives the command line that starts us, and the environment in which the user then types. */
const INSTALLS = {
  "on the PATH": () => ({ start: "workflows", PATH: [tempDir({ workflows: LAUNCHER }), SYSTEM_PATH].join(delimiter) }),
  "as a launcher's path": () => {
    const path = join(tempDir({ "scripts/workflows": LAUNCHER }), "scripts/workflows");
    return { start: shellWord(path), PATH: SYSTEM_PATH };
  },
  "through npx": (user) => {
    writeFiles(user.cwd, { "node_modules/.bin/workflows": LAUNCHER, "package.json": "{}" });
    const tools = tempDir();
    for (const name of ["node", "npx"]) symlinkSync(join(dirname(process.execPath), name), join(tools, name));
    return { start: "npx --offline --no -- workflows", PATH: [tools, SYSTEM_PATH].join(delimiter) };
  },
};

test.each(Object.keys(INSTALLS))("every printed command runs as printed, for a user who runs us %s", async (how) => {
  const ship = `export const meta = { args: { item: { type: "text", positional: true }, rounds: { type: "number", default: 1 } },
    worktree: true, exit: { stopped: 1 } }; return { status: args.rounds > 1 ? "shipped" : "stopped", rounds: args.rounds, report: [] };`;
  const user = project({ scripts: { ship } });
  const { start, PATH } = INSTALLS[how](user);
  const shell = (line) => terminal(user, `bash -c ${shellWord(line)}`, { env: { PATH } }).done;
  /** Runs us, and then each command that we offer. Gives their exit codes. */
  async function follow(args, between = () => {}) {
    const { text } = await shell(`${start} ${args}`);
    between();
    const codes = [];
    const commands = [...text.matchAll(/(?:with: |:\n {2})(.+)/g)].map(([, command]) => command);
    // A landing removes the branch that the others are about, a drop rules it out, and a revision needs a model.
    const ordered = commands
      .sort((a, b) => / land /.test(a) - / land /.test(b))
      .filter((one) => !/ (revise|drop) /.test(one));
    for (const command of ordered) codes.push((await shell(command)).code);
    return codes;
  }

  expect(await follow("commits")).toEqual([0, 0, 0, 0]);
  expect(git(user.cwd, "log", "-1", "--format=%s")).toBe("Add new.txt");
  expect(await follow("fails", () => writeFiles(user.cwd, { fixed: "" }))).toEqual([0, 0]);
  expect(await follow("gated x --detach", user.open)).toEqual([0, 7, 0]);
  expect(await follow("ship x")).toEqual([0, 0, 0]);
  expect(await follow("prune")).toEqual([0]);
  expect(await follow("no-such-command")).toEqual([0]);

  const asked = await user.run(["asks"]);
  expect(asked.lines.at(-1)).toMatch(/^answer with: workflows resume /);
  expect(await follow(`wait ${asked.runId}`)).toEqual([0, 0, 0]);
  const dirty = await user.run(["commits", "--dirty"]);
  expect(await follow(`delete ${dirty.runId}`)).toEqual([0]);
  const unmerged = await user.run(["commits"]);
  expect(await follow(`delete ${unmerged.runId}`)).toEqual([0]);
  expect(refs(user.cwd, `refs/heads/commits/${unmerged.runId}`)).toEqual([]);
});

test("the live view makes way for what a typed step prints", async () => {
  const user = project();
  writeFiles(user.cwd, {
    "loud.workflow.ts": `import { existsSync } from "node:fs";
      import { createStep, createWorkflow } from "@workflows/core/flow";
      async function run() {
        while (!existsSync("go")) await new Promise((done) => setTimeout(done, 20));
        console.log("from the step");
      }
      export default createWorkflow({ name: "loud" }).then(createStep({ name: "say", run })).commit();`,
  });
  const screen = terminal(user, ["loud.workflow.ts"]);
  await screen.shows("Ctrl+C pauses");
  writeFiles(user.cwd, { go: "" });
  await screen.done;
  expect(screen.raw().replaceAll("\u001b[?2026l", "")).toContain("\u001b[2K\u001b[Gfrom the step");
});

test("the demo ends with one block of next steps", async () => {
  const { code, text } = await terminal(project(), ["demo"]).done;
  expect(code).toBe(0);
  expect(text).toContain("See each step of this scripted run:");
  expect(text).not.toContain("Read what was said and run");
});
