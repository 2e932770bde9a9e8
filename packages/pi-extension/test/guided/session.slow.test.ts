import { execFile } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { beforeAll, describe, expect, test } from "vitest";
import { PI_GENERATIONS, piScript } from "../../../../test/support/pi-binary.ts";
import { writeFiles } from "../../../../test/support/temp.ts";
import { call, extensionSource, HAIKU, labels, noticed, OPUS, piPackage, project } from "./real-pi.ts";

const step = (id, more = {}) => ({ id, command: `do ${id}`, ...more });
const WORKFLOWS = [
  { id: "three", steps: [step("a", { clearOnNext: false }), step("b", { outputs: ["b.md"] }), step("c")] },
  { id: "auto", autoNext: true, steps: [step("first"), step("second")] },
  { id: "keeps", autoNext: true, steps: [step("first", { clearOnNext: false }), step("second")] },
  { id: "source", steps: [step("write", { outputs: ["notes.md"] }), step("choose", { autoNext: true })] },
  { id: "hidden", userInvocable: false, model: `anthropic/${HAIKU}`, steps: [step("take"), step("rest")] },
  { id: "humans", modelInvocable: false, clearOnCompletion: false, steps: [step("only")] },
  {
    id: "models",
    steps: [
      step("cheap", { model: ["nobody/none", "openai/gpt-4o", `anthropic/${HAIKU}`], thinkingLevel: "off" }),
      step("plain"),
      step("tier", { model: "tiny", thinkingLevel: "high" }),
    ],
  },
  {
    id: "commands",
    autoNext: true,
    steps: ["/count up", "/skill:secret now", "/greet 'big world'", "/quiet", "/skill:public"].map((command, at) => ({
      id: `s${at}`,
      command,
    })),
  },
  { id: "fragile", steps: [{ id: "one", command: "/explode" }] },
];
const PRIVATE = `
  let count = 0;
  const prompt = (content) => ({ kind: "prompt", content });
  wf.registerWorkflowerCommand({ name: "count", handler: (args, ctx) => prompt([args, ++count, ctx.gardenName, ctx.stepId].join()) });
  wf.registerWorkflowerCommand({ name: "quiet", handler: () => ({ kind: "none" }) });
  wf.registerWorkflowerCommand({ name: "explode", handler: () => { throw new Error("no fuse"); } });
  pi.registerCommand("route", { handler: (id, ctx) => wf.createWorkflowerRuntime(pi, ctx).handoff(id) });
  pi.registerTool({ name: "route", label: "", description: "", parameters: { type: "object", properties: {} },
    async execute(_id, _params, _signal, _update, ctx) {
      const sendUserMessage = (text) => { ctx.ui.notify("router delivers"); pi.sendUserMessage(text, { deliverAs: "followUp" }); };
      const { message } = await wf.createWorkflowerRuntime(pi, ctx, { sendUserMessage }).handoff("hidden");
      return { content: [{ type: "text", text: message }], details: {} };
    } });`;
const BAD_REQUEST = { status: 400, type: "invalid_request_error" };
const OVERLOADED = { status: 529, type: "overloaded_error", message: "overloaded" };

let extensions: string[];
beforeAll(() => {
  const skill = "\uFEFF---\r\nname: secret\r\ndescription: frontmatter\r\n---\r\nSECRET BODY\r\n";
  extensions = [piPackage({ "index.ts": extensionSource(WORKFLOWS, PRIVATE), "skills/any/SKILL.md": skill })];
});

describe.each(PI_GENERATIONS)("%s Pi", (generation) => {
  test("a resumed step sees no chat that the start had hidden, nor that of another session", async () => {
    const { server, open, seen } = await project(generation, extensions);
    const pi = await open();
    server.push({ text: "CHAT" }, { text: "REPLY-A" });
    await pi.turn("BEFORE");
    await pi.turn("/wf:three g");
    await pi.turn("/next");
    await pi.type("/wf stop");
    await pi.turn("/wf resume g");
    expect(seen()).toMatch(/do a.*REPLY-A.*do b/);
    expect(seen()).not.toMatch(/BEFORE|CHAT/);

    await pi.type("/wf stop");
    await pi.send("new_session");
    await pi.turn("ELSEWHERE");
    await pi.turn("/wf resume g");
    expect(server.requests.at(-1).userTexts).toEqual([expect.stringContaining("do b")]);
  });

  test("boundaries hide earlier messages, clearOnNext: false keeps them, and the tools come and go", async () => {
    const { server, open, seen, cwd } = await project(generation, extensions);
    const pi = await open();
    const offersTools = () => JSON.stringify(server.requests.at(-1).body).includes("workflower_");
    server.push({ text: "CHAT" }, { text: "REPLY-A" }, { text: "REPLY-B" });
    await pi.turn("BEFORE");
    expect(offersTools()).toBe(false);

    await pi.turn("/wf:three g");
    expect(seen()).not.toMatch(/BEFORE|CHAT/);
    expect(offersTools()).toBe(true);
    expect(server.requests.at(-1).system).toContain("coding");
    expect(pi.status("workflower")).toBe("three — g · a (1/3) · /next when done");
    await pi.turn("/next");
    expect(seen()).toMatch(/do a.*REPLY-A.*do b/);
    expect(seen()).not.toContain("BEFORE");
    await pi.turn("/next");
    expect(server.requests.at(-1).userTexts).toEqual([expect.stringContaining("0001-three/b.md")]);
    expect(seen()).not.toContain("REPLY");
    expect(labels(pi)).toEqual(["Workflow: three — g", "Step: b", "Step: c"]);

    const { sessionId } = await pi.send("get_state");
    await pi.type("/next");
    await noticed(pi, /Workflow three complete/);
    expect((await pi.send("get_state")).sessionId).not.toBe(sessionId);
    expect(existsSync(join(cwd, ".workflower/workflows/g"))).toBe(false);
    expect(pi.status("workflower")).toBeUndefined();
    await pi.turn("AFTER");
    expect(server.requests.at(-1).userTexts).toEqual(["AFTER"]);
    expect(offersTools()).toBe(false);

    await pi.turn("/wf:humans h");
    await pi.type("/next");
    await pi.turn("SAME SESSION");
    expect(seen()).toContain("do only");
  });

  test("auto-next stops after three failed attempts, counts none of Pi's own retries, and obeys an abort", async () => {
    const { server, open, steps, seen } = await project(generation, extensions, {
      retry: { maxRetries: 1, baseDelayMs: 600, provider: { maxRetries: 0 } },
    });
    const pi = await open();
    server.push(OVERLOADED, OVERLOADED, BAD_REQUEST, { text: "cut short", stop: "max_tokens" });
    await pi.type("/wf:auto g");
    await noticed(pi, /first failed 3 attempts/);
    expect(steps()).toEqual(["first", "first", "first", "first"]);
    expect(labels(pi)).toEqual(["Workflow: auto — g", "Step: first (attempt 2 of 3)", "Step: first (attempt 3 of 3)"]);

    server.push({ hang: true });
    await pi.type("HANG");
    await pi.waitFor(() => server.requests.length === 5);
    expect((await pi.command("/next"))[0].message).toContain("when this turn ends");
    await pi.send("abort");
    await noticed(pi, /\/next did not run/);
    expect((await pi.command("/wf status"))[0].message).toContain("Current step 0: first");

    await pi.type("AGAIN");
    await noticed(pi, /Workflow auto complete/);
    expect(steps().slice(4)).toEqual(["HANG", "AGAIN", "second"]);
    await pi.turn("AFTER");
    expect(seen()).not.toMatch(/do second|AGAIN/);
  });

  test("a handoff passes its pollen, once a turn, and is the step's only move", async () => {
    const { server, open, json, steps, cwd } = await project(generation, extensions);
    const pi = await open();
    const to = (workflowId) => ({ name: "workflower_handoff", input: { workflowId } });
    expect(await pi.command("/wf:hidden g")).toEqual([
      { level: "error", message: expect.stringMatching(/not user-inv/) },
    ]);
    expect((await pi.send("get_commands")).commands.map(({ name }) => name)).not.toContain("wf:hidden");
    await pi.turn("/wf:source g");
    server.push({ tools: [to("humans")] }, { tools: [to("hidden"), to("three")] }, { text: "done" });
    await pi.turn("/next", 2);

    expect(steps()).toEqual(["write", "choose", "choose", "choose", "take"]);
    expect(server.requests[3].toolResults).toMatchObject([
      { isError: true, text: expect.stringContaining("not model-invocable") },
      { isError: false, text: expect.stringContaining("0002-hidden") },
      { isError: true, text: expect.stringContaining("already handed off") },
    ]);
    expect(server.requests[4].lastUserText).toContain(join(cwd, ".workflower/workflows/g/0001-source/notes.md"));
    expect(server.requests[4].model).toBe(HAIKU);
    expect(json("g/0001-source/index.json").status).toBe("handedOff");

    server.push(call("route"));
    await pi.turn("use the router", 2);
    expect(pi.notices().at(-1).message).toBe("router delivers");
    expect(server.requests.at(-1).lastUserText).toContain("0003-hidden");
    expect(labels(pi).slice(-2)).toEqual(["Workflow: hidden — g", "Workflow: hidden — g"]);

    await pi.turn("/route three");
    expect(server.requests.at(-1).lastUserText).toContain("0004-three");
    await pi.turn("/wf:source");
    expect(server.requests.at(-1).userTexts).toEqual(
      expect.arrayContaining([expect.stringContaining("0004-three"), expect.stringContaining("0005-source")]),
    );

    server.push(call("route"), { hang: true });
    const before = server.requests.length;
    await pi.type("route, then stall");
    await pi.waitFor(() => server.requests.length === before + 2);
    await pi.send("abort");
    await noticed(pi, /hidden is ready/);
    await pi.turn("BEGIN");
    expect(server.requests).toHaveLength(before + 3);
    expect(server.requests.at(-1).userTexts.join()).toMatch(/0006-hidden.*BEGIN$/s);
  });

  test("each step gets its model, the starting one comes back, and the saved defaults never change", async () => {
    const { server, open, home, cwd } = await project(generation, extensions);
    writeFiles(cwd, { ".workflower/config.json": JSON.stringify({ modelLevels: { tiny: [`anthropic/${HAIKU}`] } }) });
    const pi = await open(["--thinking", "low"]);
    const settings = () => readFileSync(join(home, "settings.json"), "utf8");
    const saved = settings();
    const levels = [];
    for (const line of ["/wf:models g", "/next", "/next"]) {
      await pi.turn(line);
      levels.push((await pi.send("get_state")).thinkingLevel);
      expect(settings()).toBe(saved);
    }
    expect(server.requests.map(({ model }) => model)).toEqual([HAIKU, OPUS, HAIKU]);
    expect(server.requests.map(({ body }) => body.thinking?.type === "enabled")).toEqual([false, true, true]);
    expect(levels).toEqual(["off", "low", "high"]);

    const starting = { model: { id: OPUS }, thinkingLevel: "low" };
    await pi.type("/wf stop");
    expect(await pi.send("get_state")).toMatchObject(starting);
    await pi.turn("/wf resume g");
    await pi.type("/next");
    await noticed(pi, /complete/);
    expect(await pi.send("get_state")).toMatchObject(starting);
    await pi.close();
    expect(settings()).toBe(saved);
  });

  test("a garden stopped in one process resumes in another, and never before that", async () => {
    const { server, open, json, steps, seen } = await project(generation, extensions);
    const [one, two] = await Promise.all([open(), open()]);
    await one.turn("/wf:source g | humans");
    await one.type('/wf state set note "two  words"');
    for (const line of ["/wf resume g", "/wf:three g", "/wf:three G", "/wf clean g"])
      expect(await two.command(line)).toEqual([
        { level: "error", message: expect.stringContaining("another Pi session") },
      ]);
    expect((await two.command("/wf list"))[0].message).toContain("source — g (stale/other session");
    await one.type("/wf stop");
    await one.kill();

    await two.turn("UNRELATED");
    server.push(call("workflower_state_get", { key: "note" }), call("workflower_state_list"));
    await two.turn("/wf resume g");
    expect(server.requests.at(-1).toolResults.map(({ text }) => text)).toEqual(['note = "two  words"', "note"]);
    expect(seen()).not.toContain("UNRELATED");
    await two.turn("/next", 2);
    expect(steps().slice(-2)).toEqual(["choose", "only"]);
    expect(json("g/resume.json")).toMatchObject({ activeFlowerName: "0002-humans", status: "active" });

    const { sessionFile } = await two.send("get_state");
    await two.kill();
    const reopened = await open(["--session", sessionFile]);
    await reopened.turn("STILL HERE");
    expect(seen()).toMatch(/do only.*STILL HERE/);
    expect(seen()).not.toMatch(/UNRELATED|do choose/);
    expect(JSON.stringify(server.requests.at(-1).body.tools)).toContain("workflower_handoff");
  });

  test("step commands expand, a private one only once, and print mode sees them through", async () => {
    const { server, home, cwd } = await project(generation, extensions, { retry: { enabled: false } });
    writeFiles(home, {
      "prompts/greet.md": "---\ndescription: hi\n---\nHello $1!",
      "skills/public/SKILL.md": "---\nname: public\ndescription: open\n---\nPUBLIC BODY",
    });
    server.push(BAD_REQUEST);
    const argv = [piScript(generation), "-e", extensions[0], "-p", "/wf:fragile f", "/wf:commands g"];
    const running = promisify(execFile)(process.execPath, argv, {
      cwd,
      env: { ...process.env, PI_CODING_AGENT_DIR: home },
    });
    running.child.stdin.end();
    const { stdout, stderr } = await running;

    expect(server.requests.map(({ lastUserText }) => lastUserText)).toEqual([
      expect.stringMatching(/up,1,g,s0$/),
      expect.stringMatching(/attempt 2 of 3.*up,1,g,s0$/s),
      expect.stringMatching(/skills\/any\n\n<skill name="secret">\nSECRET BODY\n<\/skill>\n\nnow$/),
      expect.stringMatching(/Hello big world!$/),
      expect.stringContaining("no instructions for you"),
      expect.stringContaining("PUBLIC BODY"),
    ]);
    expect(server.requests[0].system).not.toContain("frontmatter");
    expect(stderr).toMatch(/\/explode failed: no fuse\n.*\/wf resume f\nWorkflow commands complete/);
    expect(stdout.trim()).toBe("ok");
  });

  test("compaction neither leaks hidden messages nor races the next step; a broken file stays as it is", async () => {
    const { server, open, seen, cwd, steps } = await project(generation, extensions, {
      compaction: { keepRecentTokens: 1 },
    });
    const pi = await open();
    await pi.turn("PRIVATE CHAT");
    // The scripted summary repeats all that it was shown.
    const echo = ({ system, lastUserText }) => ({
      text: /summarization/i.test(system) ? `SUMMARY ${lastUserText}` : "ok",
    });
    const full = { text: "a long reply", usage: { input_tokens: 990_000 } };
    server.push(call("workflower_state_list"), full, echo, echo);
    await pi.type("/wf:keeps g");
    await noticed(pi, /complete/);
    expect(steps().at(-1)).toBe("second");
    expect(seen()).toMatch(/SUMMARY.*do first/);
    expect(seen()).not.toContain("PRIVATE CHAT");

    await pi.turn("/wf:three h");
    const file = join(cwd, ".workflower/tmp/workflows/active", `${(await pi.send("get_state")).sessionId}.json`);
    writeFileSync(file, "{ oops");
    for (const line of ["/next", "/wf stop", "/wf:three other"])
      expect(await pi.command(line)).toEqual([{ level: "error", message: expect.stringContaining(file) }]);
    await pi.turn("GO ON");
    expect(seen()).not.toContain("complete");
    expect(readFileSync(file, "utf8")).toBe("{ oops");
    expect(pi.events.filter(({ type }) => type === "extension_error")).toEqual([]);
  });
});
