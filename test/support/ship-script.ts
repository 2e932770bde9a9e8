// A scripted conversation for `ship` and `campaign`. Each reply depends on its request alone, so a resume gets the same.
import { execSync } from "node:child_process";
import { scriptedModel } from "../../packages/core/src/backends/scripted/scripted-model.ts";
import { writeFiles } from "./temp.ts";

export const PASSES = Array(8).fill("PASS");

const ANSWERS = {
  plan: "The plan.",
  "plan challenge": "It holds.",
  "plan handoff": { text: "Write the file.", notes: ["One file is enough."] },
  implement: ({ round }) => ({ text: `Wrote round ${round}.`, notes: [`Tried round ${round}.`] }),
  review: "The review.",
  verdict: ({ round }) => (round === 1 ? "FIX" : "SHIP"),
  "fix handoff": ({ round }) => ({ text: `Fix round ${round}.`, notes: ["Kept the finding."] }),
  judge: { answers: PASSES, findings: [] },
  message: { subject: "feat: greet", body: "People like it." },
  split: { items: ["First", "Second"] },
  requeue: ({ prompt }) => ({ items: [...prompt.matchAll(/<item .*>\n([^<]*)\n<\/item>/g)].map((match) => match[1]) }),
};

/** The item "Add a greeting" gives `add-a-greeting.txt`, which holds `round <n>`. */
const FILES = ({ subject, round }) => ({ [`${subject.toLowerCase().replace(/\W+/g, "-")}.txt`]: `round ${round}\n` });

/** Where a conversation stands, by its user messages: `{ step, round, subject, prompt }`. `step` is a key of ANSWERS. */
export function shipTurn(userTexts) {
  const prompts = userTexts.filter((text) => !/^(Your turn ended|While you work, the user sends you)/.test(text));
  const has = (section) => prompts[0].includes(`\n## ${section}\n`);
  const steps =
    (has("done") && ["requeue"]) ||
    (has("goal") && ["split"]) ||
    (has("examples") && ["message"]) ||
    (has("head") && ["judge"]) ||
    (has("change") && ["review", "verdict", "fix handoff"]) ||
    (has("plan") ? ["implement"] : ["plan", "plan challenge", "plan handoff"]);
  const step = steps[Math.min(prompts.length, steps.length) - 1];
  const implemented = prompts[0].match(/^#\d+ implementer /gm)?.length ?? 0;
  const subject = /\n## (?:item|done)\n[#\s]*(.{0,40})/.exec(prompts[0])?.[1];
  return { step, round: implemented + (step === "implement" ? 1 : 0), subject, prompt: prompts.at(-1) };
}

function script({ answers = {}, commands = {}, files = FILES }, turn) {
  const value = (given) => (typeof given === "function" ? given(turn) : given);
  return {
    files: turn.step === "implement" ? value(files) : {},
    command: value(commands[turn.step]),
    answer: () => value(answers[turn.step] ?? ANSWERS[turn.step]) ?? value(ANSWERS[turn.step]),
  };
}

/**
 * A model for `startRun({ scriptedModel })`. By default it ships in two rounds, and splits a goal into two items.
 * Every value in the options may be a function of the turn:
 * - `answers`: by step, the reply, or `throws(...)` and the like. Rounds are counted by the implementer's notes.
 * - `commands`: by step, a shell command that the agent runs first.
 * - `files`: what the implementer writes.
 *
 * Its `turns` lists the requests so far.
 */
export function shipModel(options = {}) {
  const turns = [];
  const model = scriptedModel(({ prompts, cwd, profile, model }) => {
    const turn = { ...shipTurn(prompts), cwd, profile, model };
    turns.push(turn);
    const { files, command, answer } = script(options, turn);
    writeFiles(cwd, files);
    if (command) execSync(command, { cwd, stdio: "pipe" });
    return answer();
  });
  return Object.assign(model, { turns });
}

/** The same conversation as a handler for `startModelServer`, with real `write`, `bash` and `respond` tool calls. */
export function shipHandler(options = {}) {
  return (request) => {
    const turn = shipTurn(request.userTexts);
    const { files, command, answer } = script(options, turn);
    const tools = Object.entries(files).map(([path, content]) => ({ name: "write", input: { path, content } }));
    if (command) tools.push({ name: "bash", input: { command } });
    const worked = request.lastToolResults.some(({ name, isError }) => name !== "respond" && !isError);
    if (tools.length > 0 && !worked) return { tools };
    if (["plan", "plan challenge", "review"].includes(turn.step)) return { text: answer() };
    return { tools: [{ name: "respond", input: { answer: answer() } }] };
  };
}
