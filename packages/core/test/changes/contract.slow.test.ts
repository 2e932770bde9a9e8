// An action that is offered is accepted. Each is followed in a project of its own, as it changes what the others find.
import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { writeFiles } from "../../../../test/support/temp.ts";
import { pruneRuns, readInbox, readLog, readStanding, showRun, stopRun } from "../../src/index.ts";
import { throws, usage } from "../../src/testing/index.ts";
import { onGitHub, project } from "../merge/harness.ts";

const B = { "b.txt": "b\n" };
const FIX = { verdict: { answer: "FIX" } };
const ZERO = { judge: { answer: { answers: Array(8).fill("FAIL"), findings: [] } } };
const id = async (run) => (await run).runId;
const revise = (p, run, agents) =>
  id(p.run("revise", { run, request: "More", rounds: 1 }, { agents, evidence: false }));

async function backlog(p, items, args, failing) {
  writeFiles(p.cwd, Object.fromEntries(Object.entries(items).map(([name, text]) => [`items/${name}.md`, text])));
  const nameIn = ({ prompts }) => /Do ([xy])/.exec(prompts[0])[1];
  const agents = {
    implement: (request) => ({ files: { [`${nameIn(request)}.new`]: "new\n" } }),
    verdict: (request) => ({ answer: nameIn(request) === failing ? "FIX" : "SHIP" }),
  };
  return p.run("backlog", { folder: "items", rounds: 1, ...args }, { agents, evidence: false });
}
const CHAIN = { x: "Do x", y: "---\nafter: x\n---\nDo y" };

const STANDINGS = {
  shipped: ["ready", (p) => id(p.ship("Add b", B))],
  "scored 0": ["read-first", (p) => id(p.ship("Add b", B, { agents: ZERO }))],
  blocked: ["stopped", (p) => id(p.ship("Add b", {}))],
  "out of rounds": ["stopped", (p) => id(p.ship("Add b", B, { args: { rounds: 1 }, agents: FIX }))],
  failed: ["failed", (p) => id(p.ship("Add b", B, { agents: { review: { answer: throws("no") } } }))],
  "over budget": [
    "failed",
    (p) => id(p.ship("Add b", B, { budget: 1, agents: { review: { answer: usage("Hm.", 1, 2) } } })),
  ],
  revised: ["ready", async (p) => revise(p, await id(p.ship("Add b", B)), { implement: { files: { "b.txt": "2" } } })],
  "revised in vain": [
    "stopped",
    async (p) => revise(p, await id(p.ship("Add b", B)), { implement: { files: { "b.txt": "2" } }, ...FIX }),
  ],
  "in a clone": [
    "ready",
    async (p) => {
      await onGitHub(p);
      return id(p.ship("Add b", B, { repo: "me/app" }));
    },
  ],
  landed: [
    "landed",
    async (p) => {
      const run = await id(p.ship("Add b", B));
      await p.run("land", { runs: [run] });
      return run;
    },
  ],
  dropped: [
    "dropped",
    async (p) => {
      const run = await id(p.ship("Add b", B));
      await p.run("drop", { runs: [run] });
      return run;
    },
  ],
  "refused by a landing": [
    "stopped",
    async (p) => id(p.run("land", { runs: [await id(p.ship("Add b", B, { agents: ZERO }))] })),
  ],
  asking: [
    "question",
    (p) => {
      writeFiles(p.cwd, { "ask.js": 'return input("Why?");' });
      return id(p.run("./ask.js", {}));
    },
  ],
  "a partial backlog": ["ready", (p) => id(backlog(p, { x: "Do x", y: "Do y" }, {}, "y"))],
  "its stopped item": ["stopped", async (p) => (await backlog(p, CHAIN, {}, "y")).result.items[1].runId],
  "an item after another": ["ready", async (p) => (await backlog(p, CHAIN, { separate: true })).result.items[1].runId],
};

const GOOD = { agents: { implement: (_request, count) => ({ files: { "c.txt": `${count}` } }) }, evidence: false };
const FOLLOW = {
  land: (p, { runs, force, push }) => p.run("land", { runs, force, push }, GOOD),
  revise: (p, { run }) => p.run("revise", { run, request: "Add c" }, GOOD),
  drop: (p, { run, undo }) => p.run("drop", { runs: [run], undo }, GOOD),
  continue: (p, { run }) => p.run("backlog", { continue: run }, GOOD),
  resume: (p, { run, flags }) => p.resume(run, { ...flags, ...GOOD }),
  answer: (p, { run, question }) => p.resume(run, { question, answer: "Because." }),
  stop: (p, { run }) => stopRun(run, p),
  prune: async (p, { run }) =>
    expect((await pruneRuns({ runsDir: p.runsDir, runs: [run], remove: true })).pruned).not.toEqual([]),
  log: (p, { run }) => readLog(run, p),
  show: (p, { run }) => showRun(run, p),
  inbox: async (p) => expect((await readInbox(p)).entries).not.toEqual([]),
  git: (_p, { repository, args }) => execFileSync("git", args, { cwd: repository }),
};

test.each(Object.entries(STANDINGS))(
  "every action is accepted that is offered for: %s",
  async (_name, [state, make]) => {
    let p = null;
    for (let index = 0, count = 1; index < count; index++) {
      p ??= project();
      p.made ??= await make(p);
      const standing = await readStanding(p.made, p);
      expect(standing.state).toBe(state);
      count = standing.actions.length;
      const action = standing.actions[index];
      const outcome = await FOLLOW[action.kind](p, action);
      if (["land", "revise", "drop", "continue", "resume", "answer"].includes(action.kind))
        expect([action.kind, outcome.error ?? outcome.result?.reason, outcome.exitCode]).toMatchObject({ 2: 0 });
      // Looking changes nothing.
      if (!["log", "show", "git", "inbox"].includes(action.kind)) p = null;
    }
  },
);
