import { setImmediate } from "node:timers/promises";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { createAgentStep, createQuestionnaireStep, createStep, createWorkflow } from "../../src/flow/index.ts";
import { ask, createTestRun, reply } from "../../src/testing/index.ts";

const few = (item, maxLength = 3) => fc.array(item, { minLength: 1, maxLength });
const leaf = fc.record({
  kind: fc.constantFrom("function", "function", "flaky", "optional", "agent", "asking", "form", "map"),
  ticks: fc.nat(3),
});
const nested = (depth) => {
  if (depth === 0) return leaf;
  const kind = fc.constantFrom("parallel", "branch", "dowhile", "dountil", "foreach", "workflow");
  const size = fc.integer({ min: 1, max: 3 });
  const construct = fc.record({ kind, size, width: size, children: few(nested(depth - 1), 2) });
  return fc.oneof(leaf, { weight: 2, arbitrary: construct });
};

/** Each output holds its path and a digest of its input, so a swapped or lost result changes the run's output. */
function build(shape, ceiling) {
  const world = { finished: [], running: 0, peak: 0, agents: {} };
  const digest = (value) => [...JSON.stringify(value ?? null)].reduce((n, c) => (n * 31 + c.charCodeAt(0)) % 99991, 7);
  let count = 0;
  async function busy(ticks) {
    world.peak = Math.max(world.peak, ++world.running);
    for (let tick = 0; tick < ticks; tick++) await setImmediate();
    world.running--;
  }

  function step({ kind, ticks }) {
    const name = `s${++count}`;
    if (kind === "form") return createQuestionnaireStep({ name, output: { type: "string" } });
    if (kind === "agent" || kind === "asking") {
      world.agents[name] = async ({ prompts, prompt, signal }) => {
        await busy(ticks);
        if (!signal.aborted)
          world.finished.push(`${name} ${prompts.findLast((text) => text.startsWith("at "))} ${prompt}`);
        const question = { key: "why", header: "Why", question: "Why?", kind: "text" };
        return kind === "asking" && prompt.startsWith("at ") ? ask([question]) : reply(`said ${digest(prompts)}`);
      };
      const prompt = ({ ctx, input }) => `at ${ctx.path} ${digest(input)}`;
      return createAgentStep({ name, input: {}, output: { type: "string" }, asks: kind === "asking", prompt });
    }
    const tried = new Set();
    async function run({ ctx, input, abortSignal }) {
      await busy(ticks);
      abortSignal.throwIfAborted();
      if (kind === "flaky" && !tried.has(ctx.path) && tried.add(ctx.path)) throw new Error("once");
      world.finished.push(ctx.path);
      if (kind === "optional") throw new Error("always");
      return `${ctx.path} ${digest(input)}`;
    }
    return createStep({
      name,
      input: {},
      run,
      optional: kind === "optional",
      retry: { maxRetry: +(kind === "flaky") },
    });
  }

  function add(builder, node) {
    const { kind, size, width, children } = node;
    const round = (ctx) => ctx.scope().iteration;
    const part = (child) => (child.children ? sequence([child]) : step(child));
    if (kind === "map") return builder.map((ctx) => world.finished.push(ctx.path) && ctx.path);
    if (!children) return builder.then(step(node));
    if (kind === "parallel") return builder.parallel(children.map(part));
    if (kind === "branch") return builder.branch(children.map((child, i) => [() => i + 1 !== size, sequence([child])]));
    const body = children.length === 1 && kind !== "workflow" ? part(children[0]) : sequence(children);
    if (kind === "workflow") return builder.workflow(body);
    if (kind === "dowhile") return builder.dowhile(body, (ctx) => round(ctx) < Math.min(size, 2));
    if (kind === "dountil") return builder.dountil(body, (ctx) => round(ctx) >= Math.min(size, 2));
    return builder.foreach(body, () => [...Array(size).keys()], { concurrency: width });
  }

  function sequence(nodes) {
    return nodes.reduce(add, createWorkflow({ name: `w${++count}` })).commit();
  }
  const workflow = createWorkflow({ name: "root", maxConcurrency: ceiling }).workflow(sequence(shape)).commit();
  return { workflow, world };
}

/** Answers every question, and cancels once at each of `stops`, in turn. */
async function finish({ workflow, world }, stops = []) {
  let run = await createTestRun(workflow, { agents: world.agents, cancelAt: stops[0] });
  while (run.status === "blocked" || run.status === "cancelled") {
    const cancelAt = stops[run.eventsOf("run-cancelled").length];
    // A cancelled turn's scripted reply may still be counting its ticks.
    while (world.running > 0) await setImmediate();
    run = await (run.status === "blocked" ? run.answer(`for ${run.path}`, { cancelAt }) : run.resume({ cancelAt }));
  }
  return run;
}

test("a run that is stopped at any steps equals an undisturbed one, and repeats nothing", async () => {
  let cancelled = 0;
  let atCeiling = 0;
  const inputs = [few(nested(3), 2), fc.integer({ min: 1, max: 4 }), few(fc.nat(), 4)];
  const property = fc.asyncProperty(...inputs, async (shape, ceiling, picks) => {
    const calm = build(shape, ceiling);
    const expected = await finish(calm);
    expect([expected.status, expected.error]).toEqual(["completed", undefined]);
    const paths = expected.eventsOf("step-started").map(({ path }) => path);
    const stops = picks.map((pick) => pick % paths.length).sort((a, b) => a - b);

    const disturbed = build(shape, ceiling);
    const run = await finish(
      disturbed,
      stops.map((index) => paths[index]),
    );
    expect(run.output).toEqual(expected.output);
    expect(disturbed.world.finished.toSorted()).toEqual(calm.world.finished.toSorted());
    expect(Math.max(calm.world.peak, disturbed.world.peak)).toBeLessThanOrEqual(ceiling);
    cancelled += run.eventsOf("run-cancelled").length;
    if (ceiling > 1 && calm.world.peak === ceiling) atCeiling++;
  });
  await fc.assert(property, { seed: 5, numRuns: 50 });
  expect(cancelled).toBeGreaterThan(50);
  expect(atCeiling).toBeGreaterThan(1);
});
