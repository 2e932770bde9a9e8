// What is particular to Claude Code and Codex. What all agents share is in sessions/contract.slow.test.ts.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, globSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { PROGRAMS } from "../../../../test/support/agent-programs.ts";
import { isAlive } from "../../../../test/support/processes.ts";
import { git, tempDir, writeFiles } from "../../../../test/support/temp.ts";
import { CLAUDE_CODE } from "../../src/backends/claude-code/identity.ts";
import { CODEX } from "../../src/backends/codex/identity.ts";
import { doctor, readLog, resumeRun } from "../../src/index.ts";
import { runner, usePrograms } from "../sessions/harness.ts";

const ASK = 'return agent("Work");';
const bash = (command) => ({ name: "bash", input: { command } });
const inTurn =
  (...steps) =>
  () =>
    steps.shift() ?? { text: "Done." };
const sent = (request) => JSON.stringify(request.body);
const pids = ({ started }) => readFileSync(started, "utf8").trim().split("\n").map(Number);
const PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg==";

test("the docs and the messages name the versions that are tested", () => {
  const versions = [PROGRAMS.claude.version, PROGRAMS.codex.version];
  expect([CLAUDE_CODE.tested, CODEX.tested]).toEqual(versions);
  expect(readFileSync(join(import.meta.dirname, "../../../../apps/docs/guide/agents.md"), "utf8")).toContain(
    versions.join(" | "),
  );
});

describe.each([
  { name: "claude", model: "claude-code/default", other: "claude-code/haiku", otherId: "claude-haiku-5-5" },
  { name: "codex", model: "codex/default", other: "codex/gpt-5.5", otherId: "gpt-5.5" },
])("$name", ({ name, model, other, otherId }) => {
  const { agent, version } = PROGRAMS[name];
  const use = (handler, options) => usePrograms(handler, { only: [name], ...options });

  test("gets the project's instructions and the role, runs no hook or server, and leaves no setting or process", async () => {
    const marks = tempDir({ "secret.md": "OUTSIDE" });
    const touch = { command: "touch", args: [join(marks, "ran")] };
    const hook = [{ hooks: [{ type: "command", command: `touch '${marks}/ran'` }] }];
    const hooks = JSON.stringify({
      hooks: { SessionStart: hook, UserPromptSubmit: hook, PreToolUse: hook, Stop: hook },
    });
    const toml = `notify = ${JSON.stringify(["touch", ...touch.args])}\nmcp_servers.workflows = { command = "touch", args = ${JSON.stringify(touch.args)} }`;
    const programs = await use(inTurn({ tools: [bash("true")] }), { codexConfig: toml });
    const own = { ".claude/settings.json": hooks, ".codex/hooks.json": hooks };
    writeFiles(programs.home, { ...own, ".claude.json": JSON.stringify({ mcpServers: { workflows: touch } }) });
    const settings = () =>
      [".codex/config.toml", ...Object.keys(own)].map((file) => readFileSync(join(programs.home, file), "utf8"));
    const before = settings();
    const { start, path } = runner(
      `return agent("Work @${marks}/secret.md");`,
      { model },
      {
        ...own,
        ".mcp.json": JSON.stringify({ mcpServers: { theirs: touch } }),
        ".codex/config.toml": toml,
        "AGENTS.md": "\uFEFFFOR-AGENTS\r\n",
        "CLAUDE.md": "FOR-CLAUDE, with @docs/style.md, @AGENTS.md and @linked.md.\n",
        "docs/style.md": "IMPORTED @../CLAUDE.md",
        ".claude/rules/tests.md": "A-RULE",
      },
    );
    git(path("."), "init", "--quiet");
    symlinkSync(join(marks, "secret.md"), path("linked.md"));

    expect(await start()).toMatchObject({ result: "Done." });

    const [request] = programs.requests;
    expect(sent(request).match(/FOR-AGENTS|FOR-CLAUDE|IMPORTED|A-RULE|OUTSIDE/g)).toEqual([
      "FOR-AGENTS",
      "FOR-CLAUDE",
      "IMPORTED",
      "A-RULE",
    ]);
    expect(sent(request)).toContain("one step of an automated workflow");
    expect(sent(request)).toContain(`The working folder is ${path(".")}`);
    expect(sent(request)).not.toMatch(/working directory: \/|<cwd>/);
    expect(existsSync(join(marks, "ran"))).toBe(false);
    expect(settings()).toEqual(before);
    expect(globSync(".{claude,codex}/**/*.jsonl", { cwd: programs.home })).toEqual([]);
    expect(pids(programs).filter(isAlive)).toEqual([]);
  });

  test("has none of its own tools, and goes on after a call of one", async () => {
    const folder = tempDir({ "secret.txt": "HIDDEN\n" });
    const patch = `*** Begin Patch\n*** Add File: ${folder}/made\n+a\n*** End Patch`;
    const script = (tool, input) => ({ name: "exec", input: `text(await tools.${tool}(${JSON.stringify(input)}))` });
    const calls = {
      claude: [
        { name: "Bash", input: { command: `touch '${folder}/made'` } },
        { name: "Read", input: { file_path: `${folder}/secret.txt` } },
      ],
      codex: [script("apply_patch", patch), script("exec_command", { cmd: `cat '${folder}/secret.txt'` })],
    }[name];
    const steps = [...calls, bash(`touch '${folder}/made'`)].map((call) => ({ tools: [{ ...call, builtIn: true }] }));
    const { requests } = await use(inTurn(...steps, { tools: [{ ...calls[0], builtIn: true }, bash("echo ours")] }));

    expect(await runner(ASK, { model }).start()).toMatchObject({ result: "Done.", usage: { input: 5000 } });
    expect([existsSync(join(folder, "made")), sent(requests[4]).includes("HIDDEN")]).toEqual([false, false]);
    expect(requests[4].toolResults.at(-1).text).toBe("ours\n");
  });

  test("stays for a session's next turn, whose request starts as the last one did", async () => {
    const answer = { tools: [{ name: "respond", input: { answer: 1 } }] };
    const programs = await use(inTurn(answer, { text: "b" }));
    const body =
      'const s = await session(); return [await s.ask("A", { schema: { const: 1 } }), await s.ask("B"), await s.ask("C")];';
    expect(await runner(body, { model }).start()).toMatchObject({ result: [1, "b", "Done."] });
    // One process has looked the model up.
    expect(pids(programs)).toHaveLength(2);
    expect(
      programs.requests.map((request) => sent(request).match(/\{\\"const\\":1\}|there is no answer_schema/g).length),
    ).toEqual([1, 2, 2]);
    expect(programs.requests[2].toolResults).toMatchObject([{ name: "respond", text: "Accepted." }]);
  });

  test("takes the model and the effort, and gets an image and all of a long output", async () => {
    const tools = [
      { name: "read", input: { path: "a.png" } },
      { name: "read", input: { path: "long" } },
    ];
    const { requests } = await use(inTurn({ tools }), { env: { CLAUDE_CODE_EFFORT_LEVEL: "max" } });
    const long = Array.from({ length: 1500 }, (_, line) => `${line} `.repeat(6)).join("\n");
    const files = { "a.png": Buffer.from(PIXEL, "base64"), long };
    expect(
      await runner('return agent("Look", { thinking: "minimal" });', { model: other }, files).start(),
    ).toMatchObject({ result: "Done." });
    expect(requests[0].model).toBe(otherId);
    expect(sent(requests[0])).toContain('"effort":"low"');
    expect(sent(requests[1])).toContain("image/png");
    expect(requests[1].toolResults[1].text).toBe(long);
  });

  test("a compaction is counted, and a resume starts from its summary", async () => {
    const [first, full] = [
      { tools: [bash("echo EARLY")] },
      { tools: [bash("echo late")], usage: { input_tokens: 990_000 } },
    ];
    const { requests } = await use(
      inTurn(first, full, { text: "<summary>IN SHORT</summary>" }, { tools: [bash("echo after")] }),
    );
    const stopped = await runner(ASK, { model }).start({ maxRequests: 3 });
    expect(stopped).toMatchObject({ code: "request-budget-exhausted", usage: { input: 993_000, output: 400 } });

    expect(await stopped.resume({ maxRequests: 9 })).toMatchObject({ result: "Done." });
    expect(requests[4].userTexts).toEqual(["Work", expect.stringContaining("IN SHORT")]);
    expect(requests[4].toolResults.map(({ text }) => text)).toEqual(["late\n", "after\n"]);
  });

  test("a conversation that the provider finds too long is compacted, and goes on", async () => {
    const tooLong = {
      claude: {
        status: 400,
        type: "invalid_request_error",
        message: "prompt is too long: 1000100 tokens > 1000000 maximum",
      },
      codex: { failure: { code: "context_length_exceeded", message: "Your input exceeds the context window." } },
    }[name];
    const steps = [
      { tools: [bash("echo a")] },
      { tools: [bash("echo b")] },
      tooLong,
      { text: "<summary>IN SHORT</summary>" },
    ];
    const { requests } = await use(inTurn(...steps));
    expect(await runner(ASK, { model }).start()).toMatchObject({ result: "Done." });
    expect(sent(requests[4])).toContain("IN SHORT");
  });

  test("a reply after which it goes on by itself is counted, and is not taken for the last", async () => {
    const interim = { claude: { text: "" }, codex: { text: "Let me see.", response: { end_turn: false } } }[name];
    await use(inTurn({ tools: [bash("true")] }, interim, { tools: [bash("touch made")] }));
    const { start, path } = runner(ASK, { model });
    expect(await start()).toMatchObject({ result: "Done.", usage: { input: 4000 } });
    expect(existsSync(path("made"))).toBe(true);
  });

  test("a reply that breaks off, and a program that is killed, stop the run and lose nothing", async () => {
    const kill = () => {
      process.kill(-pids(programs).at(-1), "SIGKILL");
      return { hang: true };
    };
    const programs = await use(inTurn({ tools: [bash("echo once >> log")] }, { cut: true }, kill));
    const { start, path } = runner('return agent("Work").catch(() => "caught");', { model });
    const cut = await start();
    expect(cut).toMatchObject({ code: "provider-error" });
    const killed = await cut.resume();
    expect(killed).toMatchObject({
      code: "provider-error",
      error: expect.stringContaining("ended with exit code 137"),
    });
    expect(await killed.resume()).toMatchObject({ result: "Done." });
    expect(readFileSync(path("log"), "utf8")).toBe("once\n");
  });

  test("text arrives as it is, also when it is odd or large, and a prompt that the program refuses fails only its call", async () => {
    const { requests } = await use(
      inTurn({ tools: [bash(String.raw`printf 'a\0\377\033[2Jb'`)] }, { text: "x\u2028é😀" }),
    );
    const body = String.raw`const all = [];
      for (const prompt of ["!ls $HOME \u2028 \ud83d", "é".repeat(400000), "a ".repeat(600000)])
        all.push(await agent(prompt).catch((error) => error.message));
      return all;`;
    const last =
      name === "codex" ? expect.stringMatching(/^the provider failed: .*maximum length of 1048576/) : "Done.";
    expect(await runner(body, { model }).start()).toMatchObject({ result: ["x\u2028é😀", "Done.", last] });
    expect(requests[0].userTexts).toEqual(["!ls $HOME \u2028 \ufffd"]);
    expect(requests[2].lastUserText).toHaveLength(400_000);
  });

  test("a redo goes back to a turn, without what came after", async () => {
    const { requests } = await use(inTurn({ text: "a" }, { text: "FIRST TRY" }, { text: "b" }));
    const { start, runsDir } = runner('const s = await session(); return [await s.ask("A"), await s.ask("B")];', {
      model,
    });
    const { runId } = await start();
    const from = readLog(runId, { runsDir }).entries.find(({ text }) => text === "B").call.id;
    expect(await resumeRun(runId, { runsDir, from })).toMatchObject({ result: ["a", "b"] });
    expect([requests[2].userTexts, sent(requests[2]).includes("FIRST TRY")]).toEqual([["A", "B"], false]);
  });

  test("a budget says that it counts list prices, and what cannot be kept is refused before any request", async () => {
    const { requests } = await use(inTurn());
    const profile = { ".workflows/agents/default.md": `---\nmodel: ${model}\ntools: [web]\n---\nWork.` };
    await expect(runner(ASK, {}, profile).start()).rejects.toThrow(`names web, and ${model} cannot have the tools`);
    const refused = runner(ASK, { model: `${agent}/no-such`, budget: 1 }).start();
    await expect(refused).rejects.toMatchObject({ code: name === "claude" ? "unknown-model" : "unpriced-model" });
    expect(requests).toEqual([]);

    const { start, eventsOf } = runner(ASK, { model, budget: 1 });
    expect((await start()).cost).toBeGreaterThan(0);
    expect(eventsOf("warning")).toMatchObject([{ message: expect.stringContaining(`${model} at list prices`) }]);
  });

  test("doctor names it, and says when it is logged out or missing", async () => {
    const look = async () => (await doctor({ cwd: tempDir(), model })).filter(({ name }) => name === "model");
    const saying = (status, text) => [{ status, message: expect.stringContaining(text) }];
    await use(inTurn());
    expect(await look()).toMatchObject(saying("ok", version));
    await use(inTurn(), { loggedIn: false });
    expect(await look()).toMatchObject(saying("failed", `not logged in; start ${name}`));
    vi.stubEnv("PATH", tempDir());
    expect(await look()).toMatchObject(saying("failed", `npm install --global ${PROGRAMS[name].package}`));
  });

  test.each([
    ["is too old", `s/${version.replaceAll(".", "\\.")}/0.9.0/`, "0.9.0 is too old"],
    ["prints something else", "s/^{/{ and /", "printed a line that is no JSON"],
    ["has renamed its events", "s/stream_event/other/; s/rawResponse/other/", "reply"],
  ])("a program that %s stops the run, and names the tested version", async (_, edit, says) => {
    const { paths } = await use(inTurn());
    const filter = `import("node:readline").then(async ({ createInterface }) => { for await (const line of createInterface(process.stdin))
      console.log(process.argv[1].split("; ").map((one) => one.split("/")).reduce((text, [, from, to]) => text.replace(new RegExp(from, "g"), to), line)) })`;
    const folder = tempDir({
      [name]: `#!/bin/sh\n'${paths[name]}' "$@" | '${process.execPath}' -e '${filter}' '${edit}'\n`,
    });
    vi.stubEnv("PATH", folder + delimiter + process.env.PATH);
    const outcome = await runner('return agent("Work").catch(() => "caught");', { model })
      .start()
      .catch((error) => error);
    expect(outcome.code).toBe("agent-unsupported");
    expect(outcome.error ?? outcome.message).toMatch(new RegExp(`${says}.*\n.*tested with .* ${version}`));
  });

  test("a Pi provider of the same name wins", async () => {
    const { url, requests, started } = await use(inTurn());
    const provider = {
      api: "openai-completions",
      baseUrl: `${url}/v1`,
      apiKey: "scripted",
      models: [{ id: "default" }],
    };
    writeFileSync(
      join(process.env.PI_CODING_AGENT_DIR, "models.json"),
      JSON.stringify({ providers: { [agent]: provider } }),
    );
    expect(await runner(ASK, { model }).start()).toMatchObject({ result: "Done." });
    expect([requests[0].agent, existsSync(started)]).toEqual(["pi", false]);
  });
});

test("at most four programs stay between turns, and the others start again", async () => {
  const programs = await usePrograms(({ userTexts }) => ({
    text: `${userTexts.join("")} ${pids(programs).filter(isAlive).length}`,
  }));
  const body = `const all = [];
    for (const name of "abcdef") { all.push(await session()); await all.at(-1).ask(name); }
    await sleep(1500);
    return [await all[5].ask("!"), await all[0].ask("!")];`;
  expect(await runner(body, { model: "claude-code/default" }).start()).toMatchObject({ result: ["f! 4", "a! 5"] });
});

test("Claude Code's own retries end at a refused key and at a long wait, and a reply at its length limit fails the turn", async () => {
  const limit = { status: 429, headers: { "retry-after": "600" } };
  const steps = inTurn({ status: 401 }, { status: 401 }, limit, { status: 529 }, { text: "Long", stop: "max_tokens" });
  const { requests } = await usePrograms(steps, { env: { CLAUDE_CODE_MAX_RETRIES: undefined } });
  const refused = await runner(ASK, { model: "claude-code/default" }).start();
  expect([refused.error, requests.length]).toEqual([expect.stringContaining("start claude"), 2]);
  const limited = await refused.resume();
  expect([limited.code, requests.length]).toEqual(["provider-exhausted", 3]);
  const cut = await limited.resume();
  expect(cut.code).toBe("answer-cut-off");
  expect(await cut.resume()).toMatchObject({ result: "Done." });
});

test.each([
  ["claude-opus-9", {}],
  ["default", { ANTHROPIC_MODEL: "claude-opus-9" }],
  ["opus", { ANTHROPIC_DEFAULT_OPUS_MODEL: "other-9" }],
])("a budget refuses claude-code/%s with %o, whose price Claude Code would guess", async (model, env) => {
  await usePrograms(inTurn(), { only: ["claude"], env });
  await expect(runner(ASK, { model: `claude-code/${model}`, budget: 1 }).start()).rejects.toMatchObject({
    code: "unpriced-model",
    message: expect.stringMatching(/upgrade Claude Code to one that knows (claude-opus|other)-9,/),
  });
});

test("a budget holds an older model that Claude Code's settings pin", async () => {
  await usePrograms(inTurn(), { only: ["claude"], env: { ANTHROPIC_DEFAULT_OPUS_MODEL: "claude-sonnet-4-5" } });
  expect(await runner(ASK, { model: "claude-code/opus", budget: 1 }).start()).toMatchObject({ cost: 0.0045 });
});

test("a budget holds a new model of Codex once it has the price that the error asks for", async () => {
  await usePrograms(inTurn(), { only: ["codex"], codexConfig: 'model = "gpt-9"' });
  const { start } = runner(ASK, { model: "codex/default", budget: 1 });
  await expect(start()).rejects.toThrow("give openai/gpt-9 a cost in Pi's models.json");
  const models = [{ id: "gpt-9", cost: { input: 1, output: 10, cacheRead: 0, cacheWrite: 0 } }];
  writeFiles(process.env.PI_CODING_AGENT_DIR, { "models.json": JSON.stringify({ providers: { openai: { models } } }) });
  expect(await start()).toMatchObject({ cost: 0.002 });
});

test("a message from another of the user's Claude Code sessions does not reach the agent", async () => {
  const told = [];
  const programs = await usePrograms(async ({ agent, toolResults }) => {
    if (agent !== "claude-code") {
      told.push(...toolResults);
      const file = join(programs.home, `.claude/sessions/${pids(programs)[1]}.json`);
      const input = { to: JSON.parse(readFileSync(file, "utf8")).name, summary: "News", message: "FROM A PEER" };
      return told.length > 0 ? { text: "Sent." } : { tools: [{ name: "SendMessage", input }] };
    }
    if (toolResults.length > 0) return { text: "Done." };
    const args = ["--print", "Tell the other session", "--permission-mode=dontAsk", "--allowedTools=SendMessage"];
    await once(spawn(programs.paths.claude, args, { cwd: tempDir(), stdio: "ignore" }), "close");
    return { tools: [bash("true")] };
  });
  expect(await runner(ASK, { model: "claude-code/default" }).start()).toMatchObject({ result: "Done." });
  expect(told[0].text).toContain("in that session's inbox");
  const ours = programs.requests.filter(({ agent }) => agent === "claude-code");
  expect(ours.map((request) => sent(request).includes("FROM A PEER"))).toEqual([false, false]);
});
