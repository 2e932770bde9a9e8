import { WorkflowError } from "../../base/errors.ts";
import type { Json } from "../../base/json.ts";
import type { CallRecord } from "../../journal/history.ts";
import { addUsage, NOTHING_SPENT, spendOf } from "../../journal/totals.ts";
import { Sessions } from "../../sessions/sessions.ts";
import type { AgentStep } from "../build/types.ts";
import { answerRule } from "../questions/agent-protocol.ts";
import { limitOf, withDeadline } from "./deadline.ts";
import type { FlowRun, Visit } from "./flow-run.ts";

export interface AgentTurn {
  prompt: string;
  /** The turns of this try before the agent's last question. They count toward its budgets. */
  earlier: readonly CallRecord[];
  /** Whether the conversation may go on. */
  more: boolean;
}

export function tokensOf(flow: FlowRun, turns: readonly CallRecord[]): number {
  const entries = turns.flatMap(({ id }) => flow.scope.execution.journal.read("usage", { call: id }));
  return spendOf(entries.reduce((totals, { data }) => addUsage(totals, data), NOTHING_SPENT)).tokens;
}

/** How long a finished turn took, without its waits for the provider. */
function workedMs(flow: FlowRun, { id, startedAt, endedAt = startedAt }: CallRecord): number {
  const pauses = flow.scope.execution.journal.read("pause", { call: id });
  return Math.max(
    0,
    pauses.reduce((ms, { at, data }) => ms - (data.until - at), endedAt - startedAt),
  );
}

/** Runs the agent until it gives its output or asks, within the step's budgets. */
export async function takeTurn(
  flow: FlowRun,
  visit: Visit<AgentStep>,
  call: CallRecord,
  { prompt, earlier, more }: AgentTurn,
): Promise<Json> {
  const { node, frame } = visit;
  const { scope } = flow;
  const { host, settings } = scope.execution;
  const sessions = scope.execution.service(Sessions);
  const model = node.model ?? frame.defaultModel ?? settings.defaultModel;
  const profile = await host.models.profile(scope.inputs, "default", { model });
  const answer = await answerRule(node);
  const spentMs = earlier.reduce((sum, turn) => sum + workedMs(flow, turn), 0);

  function checkTokens(): void {
    if (node.maxTokens === undefined) return;
    const tokens = tokensOf(flow, [...earlier, call]);
    if (tokens <= node.maxTokens) return;
    // Error token-budget: A step used more than `maxTokens`.
    throw new WorkflowError("token-budget", `it used ${tokens} tokens, over its maxTokens of ${node.maxTokens}`);
  }

  const result = await withDeadline(
    scope.signal,
    { limitMs: await limitOf(flow, visit, earlier.length === 0), spentMs },
    ({ signal, start, stop }) => {
      // The clock starts with the first request, so that neither loading Pi nor a queue counts. Nor does a wait for the provider.
      const beforeRequest = (): void => {
        start();
        checkTokens();
      };
      const hooks = { beforeRequest, onWait: stop };
      return sessions.ask(scope, call, { profile, prompt, answer, label: node.name, more, signal, ...hooks });
    },
  );
  checkTokens();
  return result;
}
