import { hasRole, type ShownCall } from "@workflows/core";
import type { VNode } from "preact";
import { count } from "../../output/amounts.ts";
import { type Spent, spentBy } from "../call-facts.ts";
import { allCalls, busyTime, isWork } from "../clock.ts";
import { elapsed, money, percent } from "../format.ts";
import type { Report } from "../read-report.ts";
import { Note } from "./parts.tsx";

interface Row extends Spent {
  name: string;
  turns?: number;
  time?: number;
}

export function costs({ run, clock }: Report): VNode | undefined {
  const calls = allCalls(run.calls);
  if (!calls.some(isWork)) return undefined;
  const rows = (groups: Map<string | null, ShownCall[]>): Row[] =>
    [...groups].flatMap(([phase, group]) => {
      const members = allCalls(group).filter(isWork);
      const turns = members.filter((call) => hasRole(call, "turn")).length;
      const row = { name: phase ?? "(no phase)", turns, time: busyTime(clock, members), ...spentBy(members) };
      return members.length > 0 ? [row] : [];
    });
  // A typed workflow has steps in place of phases. Their labels number each item and each round of a loop.
  const stepOf = ({ label }: ShownCall): string | null => (run.kind === "typed" ? label.replace(/[@#]\d+/g, "") : null);
  const own = rows(Map.groupBy(run.calls, (call) => call.phase ?? stepOf(call)));
  const inChildren = run.calls.flatMap((call) => allCalls(call.calls ?? [])).filter(isWork);
  const children = rows(Map.groupBy(inChildren, ({ phase }) => phase));

  // The run's total also counts the calls that a redo has replaced.
  const listed = spentBy(calls);
  if (run.tokens > listed.tokens) {
    const cost = run.cost === null || listed.cost === null ? null : Math.max(0, run.cost - listed.cost);
    own.push({ name: "(replaced by a redo)", tokens: run.tokens - listed.tokens, cost });
  }
  const { unpriced } = run.usage;
  return (
    <>
      <Table rows={own} />
      {children.length > 0 && <h3>The child runs together, by their own phases</h3>}
      {children.length > 0 && <Table rows={children} />}
      {unpriced.length > 0 && <Note>No price is known for {unpriced.join(", ")}.</Note>}
    </>
  );
}

function Table({ rows }: { rows: readonly Row[] }): VNode {
  const priced = rows.every(({ cost }) => cost !== null) && rows.some(({ cost }) => cost);
  const measure = priced ? "cost" : rows.some(({ tokens }) => tokens > 0) ? "tokens" : "time";
  const most = rows.reduce((largest, row) => Math.max(largest, row[measure] ?? 0), 0);
  return (
    <div class="card">
      <table>
        <thead>
          <tr>
            <th>Phase</th>
            <th class="wide">Turns</th>
            <th>Time</th>
            <th>Tokens</th>
            <th>Cost</th>
            <th class="share wide left">By {measure}</th>
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.name}>
              <th scope="row">{row.name}</th>
              <td class="wide">{row.turns !== undefined && count(row.turns)}</td>
              <td>{row.time !== undefined && elapsed(row.time)}</td>
              <td>{count(row.tokens)}</td>
              <td>{money(row.cost)}</td>
              <td class="share wide">
                <svg class="track" aria-hidden="true">
                  <rect class="turn" width={percent(row[measure] ?? 0, most)} height="100%" />
                </svg>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
