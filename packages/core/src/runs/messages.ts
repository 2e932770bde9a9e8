// Checks what a person sends against the run's journal. The run itself may have moved on by the time it reads it.
import type { Store } from "@workflows/store";
import { WorkflowError } from "../base/errors.ts";
import { LIMITS, tooLarge } from "../base/limits.ts";
import { badUsage } from "../catalog/arguments.ts";
import type { Message } from "../engine/messages.ts";
import { hasRole } from "../journal/call-kinds.ts";
import { History } from "../journal/history.ts";
import { readEnding, readHeader } from "../journal/saved-run.ts";
import { type AnswerOptions, questionToAnswer } from "./answer.ts";

export { hasMessage, type Message, messageEntry } from "../engine/messages.ts";

export function steerMessage(
  store: Store,
  given: string,
  { call, all }: { call?: number; all?: boolean } = {},
): Message {
  if (all && call !== undefined) throw badUsage("give --all or --call, not both");
  const text = typeof given === "string" ? given.trim() : "";
  if (text === "") throw badUsage("steer needs the text to tell the agent");
  if (Buffer.byteLength(text) > LIMITS.textBytes) throw tooLarge("the text", LIMITS.textBytes);
  if (readEnding(store)?.status === "finished") {
    const remedy = "no agent is left to tell; redo a part of it with resume --from";
    // Error run-finished: The run to steer has already finished.
    throw new WorkflowError("run-finished", `run ${readHeader(store).runId} has finished, so ${remedy}`);
  }

  const { calls } = new History(store);
  const turns = [...calls.values()].filter((one) => hasRole(one, "turn"));
  const open = turns.filter(({ state }) => state === "open");
  const shown = open.slice(0, 10).map(({ id, label, parent }) => {
    // Children that run together have agents of one name. Their progress lines tell them apart in this way too.
    const child = calls.get(parent);
    return `${id} (${label}${child?.runId ? ` of ${child.label} ${child.runId.slice(-8)}` : ""})`;
  });
  const list = `${shown.join(", ")}${open.length > shown.length ? `, or one of ${open.length - shown.length} more` : ""}`;
  if (call === undefined && !all && open.length > 1) {
    // Error ambiguous-call: Several agents are at work, so steering needs --call.
    throw new WorkflowError(
      "ambiguous-call",
      `${open.length} agents are at work; add --call with one of ${list}, or --all for each child run`,
    );
  }
  // A turn that failed goes on with the next resume.
  if (call !== undefined && !turns.some(({ id, state }) => id === call && (state === "open" || state === "failed"))) {
    const remedy = open.length > 0 ? `give one of ${list}` : "leave out --call to reach the next one";
    // Error no-call: The run has no such call.
    throw new WorkflowError("no-call", `call ${call} is no turn that is under way; ${remedy}`);
  }
  return { id: crypto.randomUUID(), type: "steer", text, call, all };
}

export function answerMessage(store: Store, { answer, question }: AnswerOptions): Message & { type: "answer" } {
  if (answer === undefined) throw badUsage("--question needs --answer");
  return { id: crypto.randomUUID(), type: "answer", call: questionToAnswer(store, question), answer };
}
