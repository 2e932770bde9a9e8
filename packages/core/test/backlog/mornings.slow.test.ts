import { execSync } from "node:child_process";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { git } from "../../../../test/support/temp.ts";
import { readInbox, readStanding } from "../../src/index.ts";
import { withRemote } from "../merge/harness.ts";
import { project } from "./harness.ts";

const item = fc.record({ kind: fc.constantFrom("add", "list", "port"), after: fc.option(fc.nat(2), { freq: 2 }) });
const step = fc.record({
  kind: fc.constantFrom("land", "push", "drop", "undo", "revise", "teammate"),
  of: fc.nat(2),
  /** The command is cut off at its nth event of a call, and then resumed. */
  kill: fc.option(fc.integer({ min: 1, max: 60 }), { freq: 2 }),
});
const morning = fc.record({
  items: fc.array(item, { minLength: 3, maxLength: 3 }),
  steps: fc.array(step, { minLength: 4, maxLength: 6 }),
  separate: fc.boolean(),
});

const COMMANDS = {
  land: (id) => ["land", { runs: [id] }],
  push: (id) => ["land", { runs: [id], push: true }],
  drop: (id) => ["drop", { runs: [id] }],
  undo: (id) => ["drop", { runs: [id], undo: true }],
  revise: (id) => ["revise", { run: id, request: "More" }],
};

function cutOff(nth) {
  const controller = new AbortController();
  let left = nth;
  const onEvent = ({ type }) =>
    type.startsWith("call-") && --left === 0 && setTimeout(() => controller.abort(), nth % 7);
  return nth ? { signal: controller.signal, onEvent } : {};
}

test("whatever is landed, dropped, revised, pushed or cut off, the base passes and each change counts once", async () => {
  async function holds({ items, steps, separate }) {
    const texts = items.map(
      ({ kind, after }, at) => `---\nafter: ${after !== null && after < at ? `n${after}` : ""}\n---\n${kind} n${at}`,
    );
    const own = project(Object.fromEntries(texts.map((text, at) => [`n${at}`, text])));
    const team = withRemote(own);
    const made = (await own.backlog({ quick: true, args: { separate } })).result.items;
    const states = () => Promise.all(made.map(async ({ runId }) => (await readStanding(runId, own)).state));

    for (const [at, { kind, of, kill }] of steps.entries()) {
      if (kind === "teammate") {
        team.push(`Theirs ${at}`, { [`theirs${at}.txt`]: "" });
        continue;
      }
      const state = (await states())[of];
      const isOpen = !["landed", "dropped"].includes(state);
      if (!{ undo: state === "dropped", push: state !== "dropped" }[kind] && (kind === "undo" || !isOpen)) continue;
      const [workflow, args] = COMMANDS[kind](made[of].runId);
      let run = await own.start(workflow, { args, ...cutOff(kill) });
      if (run.status === "interrupted") run = await own.resume(run);
      expect([kind, run.error ?? run.result.reason, run.exitCode]).toEqual([kind, expect.any(String), 0]);
    }

    const before = await states();
    const kept = made.filter((_, at) => before[at] !== "dropped");
    if (kept.length > 0) await own.start("land", { args: { runs: kept.map(({ runId }) => runId), push: true } });
    expect(await states()).toEqual(before.map((state) => (state === "dropped" ? state : "landed")));
    const ours = team.subjects().filter((subject) => !/^(Start|Theirs)/.test(subject));
    expect(ours.sort()).toEqual(kept.map(({ subject }) => subject).sort());
    expect((await readInbox(own)).entries).toEqual([]);
    for (const commit of team.git("rev-list", "--grep=^Backlog-Item", "main").split("\n").filter(Boolean)) {
      const [tree, check, checked] = team
        .git("log", "-1", "--format=%T%n%(trailers:key=Checked,key=Checked-Tree,valueonly)", commit)
        .split("\n");
      expect(checked).toBe(tree);
      git(own.cwd, "checkout", "--quiet", "--detach", commit);
      execSync(`${check} && ! grep '^[<|=>]' list.txt`, { cwd: own.cwd });
    }
  }
  const { MORNINGS = 2, SEED = 7 } = process.env;
  const settings = { numRuns: Number(MORNINGS), seed: Number(SEED), endOnFailure: true };
  await fc.assert(fc.asyncProperty(morning, holds), settings);
}, 900_000);
