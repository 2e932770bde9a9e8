import { steerRun } from "@workflows/core";
import { type Command, EXIT } from "../input/command.ts";
import { JSON_FLAG, numberOf, usageError } from "../input/flags.ts";
import { print, printJson } from "../output/print.ts";

export const steer: Command = {
  syntax: "steer <run-id> <text>",
  description: "Tell a run's agent something, before its next request",
  flags: {
    call: { value: "n", description: "Which of several agents gets it, by its call's number" },
    all: { description: "Tell each item of a backlog, also those that have not started" },
    json: JSON_FLAG,
  },
  async run({ positionals, values, switches }, { queue }) {
    const [id, text, ...more] = positionals;
    if (id === undefined) throw usageError("missing run ID");
    if (text === undefined) throw usageError("missing text");
    if (more.length > 0) throw usageError("give the text as one argument, in quotes");
    const all = switches.has("all") || undefined;
    const steered = await (queue?.steer ?? steerRun)(id, text, { call: numberOf("call", values.call), all });
    const { runId, state, call } = steered;
    const agent = call === undefined ? `the next agent${all ? " of each item" : ""}` : `the agent of call ${call}`;
    if (switches.has("json")) printJson(steered);
    else if (state === "running") print(`steered ${runId}; ${agent} gets it before its next request`);
    else print(`steered ${runId}; ${agent} gets it when you continue with: workflows resume ${runId}`);
    return EXIT.ok;
  },
};
