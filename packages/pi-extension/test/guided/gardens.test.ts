import { existsSync, readdirSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { tempDir, writeFiles } from "../../../../test/support/temp.ts";
import { completePipeline, completeWf } from "../../src/guided/completions.ts";
import { removeGarden } from "../../src/guided/files/clean-up.ts";
import { readModelLevels } from "../../src/guided/files/records.ts";
import { Gardener } from "../../src/guided/gardener.ts";
import { listReport, statusReport } from "../../src/guided/reports.ts";
import { createWorkflowerRuntime, registerWorkflows } from "../../src/index.ts";

const steps = [
  { id: "a", command: "/a", outputs: ["a.md"] },
  { id: "b", command: "/b" },
];
const [tidy, keep] = [
  { id: "tidy", steps },
  { id: "keep", steps, cleanupOnCompletion: false },
];
registerWorkflows([tidy, keep]);

function project(cwd = tempDir()) {
  const path = (name) => join(cwd, ".workflower", name);
  const sessionManager = { getSessionId: () => "me", getSessionFile: () => undefined };
  const me = new Gardener(cwd, { sessionId: "me" });
  return {
    cwd,
    path,
    me,
    other: new Gardener(cwd, { sessionId: "other" }),
    json: (name) => JSON.parse(readFileSync(path(name), "utf8")),
    state: createWorkflowerRuntime({}, { cwd, sessionManager }).state,
    clean: (name) => removeGarden(me.layout, name, me.session),
  };
}
const coded = (code) => expect.objectContaining({ code });
const ACTIVE = "tmp/workflows/active/me.json";

test("a start writes the documented files", () => {
  const { me, path, json } = project();
  me.start(tidy, "g", [], { model: "p/m" });
  const flowerPath = path("workflows/g/0001-tidy");
  expect(readFileSync(path(".gitignore"), "utf8")).toBe("*\n");
  expect(readdirSync(path("workflows/g"))).toEqual(["0001-tidy", "resume.json"]);
  expect(json("workflows/g/0001-tidy/index.json")).toEqual({
    status: "active",
    workflowId: "tidy",
    flowerPath,
    pollen: [],
    pollenPinned: false,
  });
  expect(json(ACTIVE)).toEqual({
    sessionId: "me",
    id: "tidy",
    name: "g",
    gardenName: "g",
    gardenPath: path("workflows/g"),
    activeFlowerName: "0001-tidy",
    activeFlowerPath: flowerPath,
    workdir: flowerPath,
    currentStepIndex: 0,
    queuedWorkflowIds: [],
    runtimeDefaults: { model: "p/m" },
    startedAt: expect.any(String),
    updatedAt: expect.any(String),
  });
});

test.each(["..", "../x", "a/b", "a\\b", ".hidden", "-x", "", "a b", "a\n", "café", "x".repeat(256)])(
  "the garden name %j is refused",
  (name) => {
    const { me, cwd, clean } = project();
    for (const act of [() => me.start(tidy, name, [], {}), () => me.resume(name), () => clean(name)])
      expect(act).toThrow(coded("invalid-garden-name"));
    expect(readdirSync(cwd)).toEqual([]);
  },
);

test("a new start takes neither an unfinished garden nor a kept flower", () => {
  const { me } = project();
  me.start(keep, "g", [], {});
  me.stop();
  expect(() => me.start(tidy, "g", [], {})).toThrow("/wf resume g");
  me.resume("g", "b");
  me.next();
  expect(() => me.start(keep, "g", [], {})).toThrow(coded("garden-exists"));
  expect(me.active()).toBeUndefined();
  expect(me.start(tidy, "g", [], {}).position.activeFlowerName).toBe("0001-tidy");
});

test("whatever two sessions do, they never hold the same garden", async () => {
  const actions = {
    start: (it, name) => it.start(tidy, name, [], {}),
    resume: (it, name) => it.resume(name),
    clean: (it, name) => removeGarden(it.layout, name, it.session),
    handOff: (it) => it.handOff(keep),
    next: (it) => it.next(),
    stop: (it) => it.stop(),
  };
  const move = fc.tuple(
    fc.constantFrom("me", "other"),
    fc.constantFrom(...Object.keys(actions)),
    fc.constantFrom("g", "h"),
  );
  const property = fc.property(fc.array(move, { minLength: 15, maxLength: 30 }), (moves) => {
    const sessions = project();
    for (const [who, action, name] of moves) {
      try {
        actions[action](sessions[who], name);
      } catch (error) {
        expect(error.name).toBe("GuidedError");
      }
      const held = [sessions.me.active(), sessions.other.active()].filter(Boolean);
      expect(new Set(held.map(({ gardenName }) => gardenName)).size).toBe(held.length);
      for (const { gardenName, activeFlowerName } of held)
        expect(sessions.json(`workflows/${gardenName}/${activeFlowerName}/index.json`).status).toBe("active");
    }
  });
  await fc.assert(property, { seed: 7, numRuns: 25 });
});

describe("clean-up", () => {
  test.each([
    [tidy, tidy, undefined],
    [keep, tidy, ["0001-keep", "resume.json"]],
    [tidy, keep, ["0002-keep", "resume.json", "state.json"]],
  ])("of $id waits for the pipeline, then goes by each flower's workflow", async (head, tail, left) => {
    const { me, path, state } = project();
    me.start(head, "g", [tail.id], {});
    await state.set("k", 1);
    me.next();
    expect(me.next().position.incomingPollen).toEqual([path(`workflows/g/0001-${head.id}/a.md`)]);
    me.next();
    expect(readdirSync(path("workflows/g"))).toHaveLength(4);
    const { keptAt } = me.next();
    expect(keptAt && readdirSync(keptAt)).toEqual(left);
    expect(existsSync(path("workflows/g"))).toBe(left !== undefined);
  });

  test("follows no link and no saved path out of the garden", () => {
    const { me, path, json, clean } = project();
    const index = { status: "handedOff", workflowId: "tidy", pollen: [], pollenPinned: false };
    const outside = tempDir({ "index.json": JSON.stringify(index), "x/precious": "" });
    me.start(tidy, "g", [], {});
    for (const link of ["g/0001-tidy/link", "g/0002-tidy", "linked"]) symlinkSync(outside, path(`workflows/${link}`));
    writeFileSync(path("workflows/g/0001-tidy/index.json"), JSON.stringify({ ...index, flowerPath: outside }));
    writeFileSync(path(ACTIVE), JSON.stringify({ ...json(ACTIVE), gardenPath: outside, activeFlowerPath: outside }));
    me.next();
    me.next();
    clean("g");
    expect(() => clean("linked")).toThrow(coded("symbolic-link"));
    rmSync(path("workflows"), { recursive: true });
    symlinkSync(outside, path("workflows"));
    expect(() => clean("x")).toThrow(coded("symbolic-link"));
    expect(readdirSync(outside, { recursive: true }).sort()).toEqual(["index.json", "x", "x/precious"]);
  });

  test("keeps and names what it cannot read", () => {
    const { me, path } = project();
    me.start(tidy, "g", [], {});
    me.handOff(tidy);
    writeFiles(path("workflows/g"), { "state.json": "{", "0001-tidy/index.json": "[]" });
    me.next();
    expect(me.next().warnings).toEqual([expect.stringContaining("index.json"), expect.stringContaining("state.json")]);
    expect(readdirSync(path("workflows/g"))).toEqual(["0001-tidy", "resume.json", "state.json"]);
  });
});

describe("edited files", () => {
  test.each([ACTIVE, "workflows/g/resume.json", "workflows/g/0001-tidy/index.json"])(
    "%s is named, and left",
    (name) => {
      const { me, path } = project();
      me.start(tidy, "g", [], {});
      const good = readFileSync(path(name), "utf8");
      for (const bad of ["{ oops", "", "null", good.replace('"tidy"', '"../x"')]) {
        writeFileSync(path(name), bad);
        for (const act of [() => me.next(), () => me.handOff(keep)]) expect(act).toThrow(path(name));
        expect(readFileSync(path(name), "utf8")).toBe(bad);
      }
      writeFileSync(path(name), `\uFEFF${good.replaceAll("\n", "\r\n")}`);
      expect(me.next().position.currentStepIndex).toBe(1);
    },
  );

  test("a damaged garden can be stopped, and a damaged owner still guards its garden", () => {
    const { me, other, path } = project();
    me.start(tidy, "g", [], {});
    writeFileSync(path("workflows/g/resume.json"), "{");
    me.stop();
    expect(() => me.resume("g")).toThrow(coded("unreadable-file"));
    rmSync(path("workflows/g/resume.json"));
    expect(() => me.resume("g")).toThrow("no resume.json");
    me.start(tidy, "h", [], {});
    writeFileSync(path(ACTIVE), "{");
    expect(() => other.resume("h")).toThrow(path(ACTIVE));
    expect(listReport(other)).toEqual({ level: "warning", text: expect.stringContaining(path(ACTIVE)) });
    expect(other.start(tidy, "new", [], {}).position.gardenName).toBe("new");
  });

  test("a moved project resumes in its new place", () => {
    const { me, cwd } = project();
    me.start(tidy, "g", [], {});
    me.stop();
    const moved = project(join(tempDir(), "moved"));
    renameSync(cwd, moved.cwd);
    moved.me.resume("g");
    moved.me.next();
    expect(moved.json("workflows/g/0001-tidy/index.json").pollen).toEqual([moved.path("workflows/g/0001-tidy/a.md")]);
    expect(existsSync(cwd)).toBe(false);
  });

  test.each([
    [{ fallbackStrategy: null, defaultModel: "" }, [undefined, "p/s", undefined, "p/l", undefined]],
    [{}, [undefined, "p/s", undefined, "p/l", undefined]],
    [{ fallbackStrategy: "down" }, [undefined, "p/s", "p/s", "p/l", "p/l"]],
    [{ fallbackStrategy: "up" }, ["p/s", "p/s", "p/l", "p/l", undefined]],
    [{ fallbackStrategy: "default", defaultModel: "p/d" }, ["p/d", "p/s", "p/d", "p/l", "p/d"]],
    [{ fallbackStrategy: "default", defaultModel: "large" }, ["p/l", "p/s", "p/l", "p/l", "p/l"]],
    [{ fallbackStrategy: "default", defaultModel: "xl" }, [undefined, "p/s", undefined, "p/l", undefined]],
  ])("with %j, the tiers from tiny to xl have the models %j", (config, models) => {
    const modelLevels = { small: "p/s", medium: [], large: ["p/l"] };
    const { me } = project(tempDir({ ".workflower/config.json": JSON.stringify({ modelLevels, ...config }) }));
    expect(Object.values(readModelLevels(me.layout)).map((list) => list?.[0])).toEqual(models);
  });

  test("a mistyped strategy is named", () => {
    const { me } = project(tempDir({ ".workflower/config.json": '{ "fallbackStrategy": "lower" }' }));
    expect(() => readModelLevels(me.layout)).toThrow(/fallbackStrategy.*"down", "up" or "default"/);
  });

  test("a mistyped tier is named", () => {
    const { me } = project(tempDir({ ".workflower/config.json": '{ "modelLevels": { "Small": "p/m" } }' }));
    expect(() => readModelLevels(me.layout)).toThrow(/config\.json.*tiny, small/);
  });
});

describe("garden state", () => {
  test("holds any JSON value, and sees direct edits", async () => {
    const { me, state, path, json } = project();
    expect(await state.list()).toMatchObject({ ok: false, code: "no-active-workflow" });
    me.start(tidy, "g", [], {});
    expect(await state.get("toString")).toEqual({ ok: true, key: "toString", found: false });
    const property = fc.asyncProperty(fc.json(), async (text) => {
      await state.set("k", JSON.parse(text));
      expect(JSON.stringify(await state.getValue("k"))).toBe(JSON.stringify(JSON.parse(text)));
    });
    await fc.assert(property, { seed: 7, numRuns: 30 });

    writeFileSync(path("workflows/g/state.json"), '{ "version": 1, "values": { "z": { "value": 0, "by": "hand" } } }');
    await Promise.all([state.set("a.b", 4), state.set("c", null)]);
    expect((await state.list()).keys).toEqual(["a.b", "c", "z"]);
    expect(json("workflows/g/state.json")).toMatchObject({
      version: 1,
      values: { z: { by: "hand" }, "a.b": { value: 4, updatedAt: expect.stringMatching(/Z$/) } },
    });
  });

  test("refuses unsafe keys, values with no JSON form, and a broken file", async () => {
    const { me, state, path } = project();
    me.start(tidy, "g", [], {});
    for (const key of ["__proto__", "constructor", "prototype", "", ".a", "a b", "a/b", "k".repeat(129), 5])
      expect(await state.set(key, 1)).toMatchObject({ ok: false, code: "invalid-state-key" });
    const cycle = [];
    cycle.push(cycle);
    for (const value of [undefined, [Number.NaN], 1n, cycle, { f() {} }, new Map(), "x".repeat(1_000_000)])
      expect(await state.set("k", value)).toMatchObject({ ok: false, code: "invalid-state-value" });
    const file = path("workflows/g/state.json");
    expect(existsSync(file)).toBe(false);
    writeFileSync(file, "{ oops");
    expect(await state.set("k", 1)).toMatchObject({ ok: false, message: expect.stringContaining(file) });
    await expect(state.getValue("k")).rejects.toThrow(file);
    expect(readFileSync(file, "utf8")).toBe("{ oops");
  });
});

test("status warns of a workflow that is gone, and still shows the paths", () => {
  const { me, path } = project();
  me.start({ id: "gone", steps }, "g", [], {});
  expect(statusReport(me)).toEqual({ level: "warning", text: expect.stringContaining(path("workflows/g/0001-gone")) });
  expect(() => me.next()).toThrow("gone is not registered");
});

test("completion offers what the command would accept", async () => {
  const { me, state } = project();
  me.start(keep, "done", [], {});
  me.next();
  me.next();
  me.start(tidy, "paused", [], {});
  me.stop();
  me.start(tidy, "live", [], {});
  await state.set("review.rating", 1);
  const values = (typed) => completeWf(me, typed)?.map(({ value }) => value);
  expect(values("st")).toEqual(["status", "stop", "state"]);
  expect(values("resume ")).toEqual(["resume paused"]);
  expect(values("clean ")).toEqual(["clean done", "clean paused"]);
  expect(values("resume paused --step ")).toEqual(["resume paused --step a", "resume paused --step b"]);
  expect(values("state get r")).toEqual(["state get review.rating"]);
  expect(["stop", "resume ../x --step "].map(values)).toEqual([undefined, undefined]);
  expect(completePipeline("g | k")).toEqual([{ value: "g | keep", label: "keep" }]);
});
