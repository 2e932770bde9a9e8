import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, onTestFinished, test } from "vitest";
import { agentPrograms } from "../../../test/support/agent-programs.ts";
import { BIN, cli } from "../../../test/support/cli.ts";
import { startModelServer } from "../../../test/support/model-server.ts";
import { shipHandler } from "../../../test/support/ship-script.ts";
import { git, tempRepo } from "../../../test/support/temp.ts";

const SCRIPTS = {
  ".workflows/workflows/asks.js": 'return { report: ["got " + (await input("Which colour?"))] };',
  ".workflows/workflows/slow.js": "await sleep(600_000);",
  ".workflows/workflows/hello.js": 'return { report: ["hello"] };',
};

async function served(handler) {
  const server = await startModelServer(handler);
  onTestFinished(server.close);
  return server;
}

async function connect(user) {
  const client = new Client({ name: "test", version: "1" });
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [BIN, "mcp"], cwd: user.cwd, env: user.env }),
  );
  onTestFinished(() => client.close());
  async function call(name, input = {}) {
    const { content, isError } = await client.callTool({ name, arguments: input });
    return { text: content[0].text, isError, run: /^run (\S+)/.exec(content[0].text)?.[1] };
  }
  const ended = async (started) => (await call("brief", { run: (await started).run, wait: 200 })).text;
  return { client, call, ended };
}

test("an agent ships, reads, revises, drops and lands", async () => {
  const files = ({ prompt }) => ({ "greeting.txt": prompt.includes("notes.md") ? "louder\n" : "hello\n" });
  const user = cli(tempRepo(SCRIPTS), { server: await served(shipHandler({ answers: { verdict: "SHIP" }, files })) });
  const { client, call, ended } = await connect(user);
  const { tools } = await client.listTools();
  const marked = (hint) => tools.filter(({ annotations }) => annotations[hint]).map(({ name }) => name);
  expect([marked("readOnlyHint"), marked("destructiveHint")]).toEqual([
    ["list", "brief"],
    ["drop", "land"],
  ]);

  const shipped = await call("start", { name: "ship", args: { item: "--force $(touch x)", check: "true" } });
  expect(await ended(shipped)).toContain("ready: --force $(touch x)");
  expect((await call("list")).text).toContain(`workflows land ${shipped.run}`);
  expect(await ended(call("revise", { run: shipped.run, request: "notes.md" }))).toContain("ready");
  await ended(call("drop", { runs: [shipped.run], because: "Not now" }));
  expect(await call("land", { runs: [shipped.run] }).then(ended)).toContain("was dropped");
  await ended(call("drop", { runs: [shipped.run], undo: true }));
  await ended(call("land", { runs: [shipped.run] }));
  expect(git(user.cwd, "show", "main:greeting.txt")).toBe("louder");
});

test("a run outlives the server, every wait ends, and a slip is told to the model", async () => {
  const user = cli(tempRepo(SCRIPTS));
  const first = await connect(user);
  const slow = await first.call("start", { name: "slow" });
  onTestFinished(() => user.run(["stop", slow.run]));
  await first.client.close();
  const { call, ended } = await connect(user);
  expect((await call("brief", { run: slow.run, wait: 1 })).text).toContain("working");
  expect((await call("steer", { run: slow.run, text: "--all" })).text).toContain("steered");
  await call("stop", { run: slow.run });
  expect((await call("list", { what: "runs" })).text).toContain("slow unfinished");

  const asks = await call("start", { name: "asks" });
  expect(await ended(asks)).toContain("Which colour?");
  expect(await ended(call("answer", { run: asks.run, answer: "green" }))).toContain("got green");

  const slips = [
    ["start", { name: "delete", args: { all: true } }, "is not a workflow"],
    ["start", { name: "ship", args: { colour: "red" } }, "unknown option --colour"],
    ["brief", { run: "nothing" }, "no run nothing"],
    ["brief", { run: slow.run, wait: 9999 }, "240"],
  ];
  for (const [name, input, message] of slips)
    expect(await call(name, input)).toMatchObject({ isError: true, text: expect.stringContaining(message) });
});

test.each(["claude", "codex"])("%s starts a run", async (name) => {
  const user = cli(tempRepo(SCRIPTS));
  const input = { name: "hello" };
  const tool =
    name === "claude"
      ? { name: "mcp__workflows__start", input }
      : { namespace: "mcp__workflows", name: "start", input };
  const server = await served(({ toolResults }) => (toolResults.length > 0 ? { text: "Started." } : { tools: [tool] }));
  const entry = { command: process.execPath, args: [BIN, "mcp"], env: { XDG_STATE_HOME: user.env.XDG_STATE_HOME } };
  const codexConfig = [
    ...[`command = ${JSON.stringify(entry.command)}`, `args = ${JSON.stringify(entry.args)}`, "required = true"],
    ...[`env.XDG_STATE_HOME = ${JSON.stringify(entry.env.XDG_STATE_HOME)}`, 'default_tools_approval_mode = "approve"'],
  ].map((line) => `mcp_servers.workflows.${line}`);
  const { paths } = agentPrograms(server, { only: [name], codexConfig: codexConfig.join("\n") });
  const config = JSON.stringify({ mcpServers: { workflows: { ...entry, alwaysLoad: true } } });
  const words =
    name === "claude" ? ["-p", "Go", "--mcp-config", config, "--allowedTools", "mcp__workflows"] : ["exec", "Go"];
  const child = spawn("sh", [paths[name], ...words], { cwd: user.cwd, stdio: ["ignore", "pipe", "pipe"] });
  onTestFinished(() => void child.kill("SIGKILL"));
  const [stdout, stderr] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);

  const [runId] = user.runDirs();
  expect(server.requests.at(-1)?.toolResults[0]?.text, stdout + stderr).toContain(`run ${runId}`);
  expect((await user.run(["wait", runId])).lines.at(-1)).toBe("hello");
});
