import { setImmediate as tick } from "node:timers/promises";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { testScript } from "../../src/testing/index.ts";

// One script interprets the generated tree. After each call it reports what it got with a `saw` command, whose identity
// holds the value. So if a resume hands a branch another value, the world sees a second report for that path.
const INTERPRETER = `
export const meta = { args: { tree: { type: "string" }, path: { type: "string", default: "" } } };
const saw = (path, value) => sh(["saw", path, value]);
async function go(node, path) {
  const part = (child, index) => go(child, path + "/" + index);
  if (node.kind === "own") await saw(path, await sh(["own", path]));
  if (node.kind === "same") await saw(path, await sh("same"));
  if (node.kind === "agent") await saw(path, await agent("hello"));
  if (node.kind === "session") {
    const chat = await session();
    await chat.ask("I am " + path + " " + (await chat.ask("hello")));
    const heard = await chat.ask("again");
    if (!heard.includes("I am " + path + " ")) throw new Error(path + " is in the conversation " + heard);
    await saw(path, heard);
  }
  if (node.kind === "caught") {
    try { await sh(["fail", path]); } catch (error) { await saw(path, error.message); await part(node.parts[0], 0); }
  }
  // Its fallback makes a call of its own. An identical call after the catch would rightly get the fallback's result.
  if (node.kind === "healing") {
    await sh(["fail", path]).catch(() => part({ kind: "own" }, "fallback"));
    await part(node.parts[0], 0);
  }
  if (node.kind === "sequence") for (const [index, child] of node.parts.entries()) await part(child, index);
  if (node.kind === "parallel") await parallel(node.parts.map((child, index) => () => part(child, index)));
  if (node.kind === "pipeline") {
    await pipeline([0, 1], ...node.parts.map((child, stage) => (_, item) => part(child, item + "." + stage)));
  }
  if (node.kind === "race") {
    await saw(path, await Promise.race(node.parts.map((child, index) => part(child, index).then(() => "arm " + index))));
  }
  if (node.kind === "child") await run("tree", { tree: JSON.stringify(node.parts[0]), path: path + "/child" });
}
await go(JSON.parse(args.tree), args.path);
return "done";`;

function trees(kinds) {
  const leaf = fc.record({ kind: fc.constantFrom("own", "same", "same", "agent", "session") });
  const nest = (part) =>
    fc.record({ kind: fc.constantFrom(...kinds), parts: fc.array(part, { minLength: 2, maxLength: 3 }) });
  const inner = fc.oneof(leaf, nest(leaf));
  return fc.record({
    kind: fc.constantFrom("parallel", "pipeline"),
    parts: fc.array(fc.oneof(nest(inner), inner), { minLength: 2, maxLength: 3 }),
  });
}

/** Runs the tree to its end. Calls complete in a shuffled order, and the run is stopped after each of `stops` many. */
async function play(tree, choices, stops, { heals }) {
  const completed = [];
  const failures = new Map();
  let pending = [];
  let serial = 0;
  const later = (name, signal, value) =>
    new Promise((resolve) => {
      pending.push({ signal, complete: () => resolve(value(completed.push(name))) });
    });
  const options = {
    concurrency: 3,
    replies: ({ prompt, prompts, signal }) =>
      later(`ask ${prompts.join(" | ")}`, signal, (n) => (prompt === "again" ? prompts.join(" | ") : `reply-${n}`)),
    commands({ command, signal }) {
      if (!command.startsWith("fail") || (heals && failures.has(command)))
        return later(command, signal, (n) => `output-${n}`);
      return later("failure", signal, (n) => failures.set(command, n) && { code: 1, stderr: `error-${n}` });
    },
  };

  let run = null;
  for (const stop of [...stops, Infinity]) {
    const controller = new AbortController();
    const attempt = { ...options, signal: controller.signal };
    const first = { ...attempt, args: { tree: JSON.stringify(tree) }, scripts: { tree: INTERPRETER } };
    let ended = false;
    const running = (run ? run.resume(attempt) : testScript({ source: INTERPRETER }, first)).finally(() => {
      ended = true;
    });
    for (let count = 0; !ended; await tick()) {
      pending = pending.filter(({ signal }) => !signal.aborted);
      if (pending.length === 0) continue;
      if (count++ >= stop) controller.abort();
      else pending.splice(choices[serial++ % choices.length] % pending.length, 1)[0].complete();
    }
    run = await running;
  }
  return { run, completed };
}

function count(node, kinds) {
  const parts = ["caught", "healing", "child"].includes(node.kind) ? node.parts.slice(0, 1) : (node.parts ?? []);
  const inner = parts.reduce((sum, part) => sum + count(part, kinds), 0);
  return Number(kinds.includes(node.kind)) + inner * (node.kind === "pipeline" ? 2 : 1);
}

const choices = fc.array(fc.nat(100), { minLength: 20, maxLength: 20 });
const stops = fc.array(fc.nat(12), { minLength: 1, maxLength: 5 });
const repeated = (names) => names.filter((name, index) => names.indexOf(name) !== index);

test.each([
  ["fail every time", false, ["sequence", "parallel", "pipeline", "race", "caught", "child"]],
  // A failure that heals can rightly change who wins a race, so these trees have none.
  ["succeed on resume", true, ["sequence", "parallel", "pipeline", "healing", "healing", "child"]],
])(
  "stopped at random, no success repeats and each branch keeps its own, when caught calls %s",
  async (_, heals, kinds) => {
    await fc.assert(
      fc.asyncProperty(trees(kinds), choices, stops, async (tree, order, stopAfter) => {
        const { run, completed } = await play(tree, order, stopAfter, { heals });
        expect(run.error).toBeUndefined();
        expect(run.result).toBe("done");

        const identical = ["same", "ask hello", "failure"];
        expect(repeated(completed.filter((name) => !identical.includes(name)))).toEqual([]);
        expect(completed.filter((name) => name === "same").length).toBeLessThanOrEqual(count(tree, ["same"]));
        expect(completed.filter((name) => name === "ask hello").length).toBeLessThanOrEqual(
          count(tree, ["agent", "session"]),
        );

        const reports = completed.filter((name) => name.startsWith("saw ")).map((name) => name.split(" "));
        expect(repeated(reports.map(([, path]) => path))).toEqual([]);
        expect(repeated(reports.map(([, , value]) => value).filter((value) => /^(output|reply)-/.test(value)))).toEqual(
          [],
        );
        for (const name of completed.filter((one) => one.startsWith("ask "))) {
          expect(name).toMatch(/^ask hello( \| I am \S+ reply-\d+( \| again)?)?$/);
        }
      }),
      { seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.RUNS ?? 25), endOnFailure: true },
    );
  },
);
