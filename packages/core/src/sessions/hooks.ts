import { describeError } from "../base/errors.ts";
import type { SendRequest } from "../base/model.ts";
import { hasFailed } from "../base/transcript.ts";

import type { Scope } from "../engine/scope.ts";
import { Stop } from "../engine/stop.ts";
import type { CallRecord } from "../journal/history.ts";
import { spendOf } from "../journal/totals.ts";
import { Gate } from "./gate.ts";
import { Outages } from "./outages.ts";
import type { Ask, Turn } from "./turn.ts";

const STEER = "While you work, the user sends you this message. Take it into account, and go on with your task.";

/** What ties one send to the run: its budgets, its journal and its inbox. */
export function hooksFor(scope: Scope, call: CallRecord, ask: Ask, turn: Turn, model: string): SendRequest {
  const { execution, workspace } = scope;
  const { journal, host, inbox } = execution;
  const gate = execution.service(Gate);

  async function waitForHost(): Promise<void> {
    try {
      await host.beforeRequest?.({ call, workspace });
    } catch (error) {
      throw error instanceof Stop ? error : gate.stop(describeError(error));
    }
    gate.enter(call);
  }

  return {
    label: ask.label,
    respond: turn.respond,
    signal: ask.signal,
    beforeRequest() {
      const loop = turn.repeats.problem(`the agent ${call.label}`);
      if (loop) throw gate.stop(loop);
      gate.enter(call);
      ask.beforeRequest?.();
      return host.beforeRequest && waitForHost();
    },
    steers: () => inbox.claim(call).map(({ id, text }) => ({ id, text: `${STEER}\n\n${text}` })),
    images: ask.images,
    repeated: (result) => turn.repeats.toTell(result),
    save(entry, usage) {
      const { event } = entry;
      if (event?.type === "prompt" && event.steer !== undefined) inbox.saveDelivery(call, event.steer, entry);
      else journal.saveTranscript(call, entry, usage);
      turn.add(entry);
      if (event?.type === "result") workspace.touch();
      if (!usage) return;
      gate.leave(call, usage);
      if (event?.type === "reply" && !hasFailed(event)) execution.service(Outages).answered(model);
      execution.emit({ type: "spend", ...spendOf(journal.totals) });
    },
    onTool: (description) => execution.emit({ type: "tool", id: call.id, description }),
  };
}
