import type { Request } from "@workflows/sandbox";
import { requireText } from "../calls/arguments.ts";
import { askCall, sessionCall } from "../calls/ask.ts";
import { holdCall, settingsCall, subjectCall, toolCallsCall } from "../calls/bookkeeping.ts";
import { childRunCall, type RunScript } from "../calls/child-run.ts";
import { affordCall } from "../calls/child-spend.ts";
import { commandCall } from "../calls/command.ts";
import { correctionsCall, readRunCall } from "../calls/earlier-run.ts";
import { gitCall } from "../calls/git/call.ts";
import { inputCall } from "../calls/question.ts";
import { sleepCall } from "../calls/sleep.ts";
import type { CallSpec } from "../engine/call.ts";
import type { Scope } from "../engine/scope.ts";
import { claudeAgentCall } from "./claude/agent.ts";
import { WORKFLOW_RULES } from "./claude/children.ts";

/** The call that a request of the prelude stands for. One with bad arguments is a call too, which fails. */
export function callFor(scope: Scope, request: Request, runScript: RunScript): CallSpec {
  try {
    return readRequest(scope, request, runScript);
  } catch (error) {
    const { name, args } = request;
    const shown = name === "ask" ? args[1] : args[0];
    const label = typeof shown === "string" ? shown.slice(0, 80) : "";
    return { kind: name === "agent" ? "ask" : name, label, args: { given: args }, run: () => Promise.reject(error) };
  }
}

function readRequest(scope: Scope, { name, args }: Request, runScript: RunScript): CallSpec {
  switch (name) {
    case "sh":
    case "ok":
    case "exec":
      return commandCall(scope, name, args[0], args[1]);
    case "session":
      return sessionCall(scope, args[0]);
    case "ask":
      return askCall(scope, requireText(args[1], "a profile name"), args[0] !== 0, args[2], args[3]);
    case "agent":
      return claudeAgentCall(scope, args[0], args[1]);
    case "run":
      return childRunCall(scope, runScript, { name, identifies: true }, args);
    case "workflow":
      return childRunCall(scope, runScript, WORKFLOW_RULES, args);
    case "git":
      return gitCall(scope, args);
    case "readRun":
      return readRunCall(scope, args[0]);
    case "corrections":
      return correctionsCall(scope, args[0]);
    case "settings":
      return settingsCall(scope);
    case "afford":
      return affordCall(scope);
    case "hold":
      return holdCall(args[0], args[1]);
    case "subject":
      return subjectCall(args[0]);
    case "toolCalls":
      return toolCallsCall(scope, args[0]);
    case "sleep":
      return sleepCall(scope, args[0]);
    case "input":
      return inputCall(scope, args[0], args[1]);
    default:
      throw new Error(`the prelude made the unknown call ${name}`);
  }
}
