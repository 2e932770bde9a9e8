import { resolve } from "node:path";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { hiddenCount, MESSAGE_TYPE, visiblePart } from "../../src/guided/machine/boundary.ts";
import { kickoffPrompt } from "../../src/guided/machine/kickoff.ts";
import { planModel } from "../../src/guided/machine/models.ts";
import { advance, afterTurn, handOff, resume, start } from "../../src/guided/machine/moves.ts";

const workflowOf = (steps, more = {}) => ({
  id: "w",
  steps: steps.map((step, at) => ({ id: `s${at}`, command: "go", ...step })),
  ...more,
});
const first = (workflow, more = {}) => start(workflow, { gardenName: "g", startedAt: "then", ...more }).position;
const FLOWER = { status: "active", workflowId: "w", flowerPath: "/f", pollen: [], pollenPinned: false };
const inFlower = (...names) => names.map((name) => resolve("/f", name));

function walk(workflow) {
  const moves = [advance(workflow, first(workflow), FLOWER)];
  while (moves.at(-1).kind === "step") moves.push(advance(workflow, moves.at(-1).position, moves.at(-1).flower));
  return moves;
}

describe("advancing", () => {
  test("visits each step once, clears as the step just left says, then completes", async () => {
    const clears = fc.array(fc.option(fc.boolean(), { nil: undefined }), { minLength: 1 });
    const property = fc.property(clears, (settings) => {
      const moves = walk(workflowOf(settings.map((clearOnNext) => ({ clearOnNext }))));
      expect(moves.pop()).toMatchObject({ kind: "complete", flower: { status: "completed" } });
      expect(moves.map(({ position, clearContext }) => [position.currentStepIndex, clearContext])).toEqual(
        settings.slice(0, -1).map((setting, at) => [at + 1, setting ?? true]),
      );
    });
    await fc.assert(property, { seed: 7 });
  });

  test.each([
    [undefined, [["a"], ["b", "c"], ["b", "c"], ["d"]]],
    ["b", [["a"], ["b"], ["b"], ["b"]]],
    ["./b", [["a"], ["b"], ["b"], ["b"]]],
    [["d", "a"], Array(4).fill(["d", "a"])],
  ])("with pollen %j, the flower holds %j", (pollen, expected) => {
    const steps = [{ outputs: ["a"] }, { outputs: ["b", "c"] }, {}, { outputs: ["d"] }];
    const flowers = walk(workflowOf(steps, { pollen })).map(({ flower }) => flower);
    expect(flowers.map((flower) => flower.pollen)).toEqual(expected.map((names) => inFlower(...names)));
    expect(flowers.at(-1).pollenPinned).toBe(pollen !== undefined);
  });

  test("the last step leads into the queue", () => {
    const workflow = workflowOf([{ clearOnNext: false }]);
    const move = advance(workflow, first(workflow, { queuedWorkflowIds: ["x", "y"] }), FLOWER);
    expect(move).toMatchObject({ kind: "pipe", workflowId: "x", clearContext: false });
    expect(move.position.queuedWorkflowIds).toEqual(["y"]);
  });
});

test("a handoff keeps the boundary and the queue, and passes pollen unless it is declined", () => {
  const from = { ...first(workflowOf([{}]), { queuedWorkflowIds: ["q"] }), contextBoundaryEntryId: "b" };
  const to = (more) => handOff(workflowOf([{}], { id: "t", ...more }), from, { ...FLOWER, pollen: ["/f/p"] }, 12);
  expect(to()).toMatchObject({ activeFlowerName: "0012-t", contextBoundaryEntryId: "b", queuedWorkflowIds: ["q"] });
  expect(to().incomingPollen).toEqual(["/f/p"]);
  expect(to({ acceptPollen: false }).incomingPollen).toEqual([]);
});

test("resume takes a step's id or its index from 0", () => {
  const workflow = workflowOf([{ clearOnNext: false }, {}, { id: "77" }]);
  const at = (step) => resume(workflow, first(workflow), step);
  expect([undefined, "1", "s1", "77"].map((step) => at(step).position.currentStepIndex)).toEqual([0, 1, 1, 2]);
  expect(["0", "1", "2"].map((step) => at(step).clearContext)).toEqual([true, false, true]);
  for (const step of ["3", "-1", "1.0", "S1"]) expect(() => at(step)).toThrow("Its steps: 0 s0, 1 s1, 2 77.");
});

describe("auto-next", () => {
  test("gives up on every third failure, wherever aborts fall", async () => {
    const workflow = workflowOf([{}], { autoNext: true });
    const property = fc.property(fc.array(fc.constantFrom("failed", "aborted")), (outcomes) => {
      let position = first(workflow);
      let failures = 0;
      for (const outcome of outcomes) {
        const reaction = afterTurn(workflow, position, outcome);
        expect(reaction.kind).toBe(outcome === "aborted" ? "wait" : ++failures % 3 ? "retry" : "give-up");
        position = reaction.position ?? position;
      }
    });
    await fc.assert(property, { seed: 7 });
  });

  test("a step's setting beats the workflow's, and each step has attempts of its own", () => {
    const workflow = workflowOf([{ autoNext: false }, {}], { autoNext: true });
    const position = { ...first(workflow), failedAttempts: 2 };
    expect(["clean", "failed"].map((it) => afterTurn(workflow, position, it).kind)).toEqual(["wait", "wait"]);
    const next = advance(workflow, position, FLOWER).position;
    expect(["clean", "failed"].map((it) => afterTurn(workflow, next, it).kind)).toEqual(["advance", "retry"]);
  });
});

test("models go step, workflow, start; an unmapped tier changes nothing", () => {
  const defaults = { model: "p/start", thinkingLevel: "low" };
  const plan = (step, workflow) => planModel(workflow, step, defaults, () => ({ small: ["p/s1", "p/s2"] }));
  expect(
    plan({ model: ["p/a", "xl", "small"], thinkingLevel: "off" }, { model: "p/w", thinkingLevel: "high" }),
  ).toEqual({
    wanted: ["p/a", "p/s1", "p/s2", "p/w"],
    fallback: "p/start",
    thinkingLevel: "off",
  });
  expect(plan({}, {})).toEqual({ wanted: [], fallback: "p/start", thinkingLevel: "low" });
  expect(plan({ model: "xl" }, { model: "p/w", thinkingLevel: "high" })).toEqual({ wanted: [], thinkingLevel: "high" });
});

test("a kickoff names the step's place and its files", () => {
  const workflow = workflowOf([{ outputs: ["a.md"] }, { outputs: ["b.md"] }, { outputs: ["later.md"] }]);
  const position = { ...first(workflow), currentStepIndex: 1, incomingPollen: inFlower("../e/p.md") };
  const prompt = kickoffPrompt(workflow, position, "/f", "DO IT");
  expect(prompt).toMatch(/^Workflow: w\nGarden: g\nWorkdir: \/f\nStep 1: s1\n/);
  expect(prompt).toMatch(
    /earlier.*\n- \/f\/a.md\n\nIncoming.*\n- \/e\/p.md\n\nExpected.*\n- \/f\/b.md\n\n.*\n\nDO IT$/,
  );
});

describe("boundaries", () => {
  const chat = { role: "user" };
  const ours = (details) => ({ role: "custom", customType: MESSAGE_TYPE, details });

  test("only the active boundary and a completion hide anything", () => {
    const messages = [chat, ours({ opens: "a" }), chat, ours({ opens: "b" }), chat, ours({})];
    expect(["a", "b", "gone", undefined].map((id) => hiddenCount(messages, id))).toEqual([1, 3, 0, 0]);
    expect(hiddenCount([...messages, ours({ closes: true }), chat], undefined)).toBe(6);
  });

  test("a compaction sees nothing from before the boundary, an earlier summary included", () => {
    const kickoff = ours({ opens: "b" });
    const all = { messagesToSummarize: [chat], turnPrefixMessages: [kickoff, chat], previousSummary: "old" };
    expect(visiblePart(all, "b")).toEqual({ messagesToSummarize: [], turnPrefixMessages: [kickoff, chat] });
    expect(visiblePart({ ...all, messagesToSummarize: [] }, "b").previousSummary).toBeUndefined();
    expect(visiblePart(all, "other")).toEqual(all);
  });
});
