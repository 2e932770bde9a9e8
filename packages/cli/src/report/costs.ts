import { hasRole, type ShownCall, type ShownRun } from "@workflows/core";
import { allCalls, busyTime, type Clock, isWork } from "./clock.ts";
import { count, elapsed, money, percent } from "./format.ts";
import { type Html, html, note, section } from "./html.ts";

interface Row {
  name: string;
  turns?: number;
  time?: number;
  tokens: number;
  cost: number | null;
}

export function spentBy(calls: readonly ShownCall[]): Pick<Row, "tokens" | "cost"> {
  const known = calls.every(({ cost }) => cost !== null);
  return {
    tokens: calls.reduce((total, { tokens = 0 }) => total + tokens, 0),
    cost: known ? calls.reduce((total, { cost }) => total + (cost ?? 0), 0) : null,
  };
}

export function costs(run: ShownRun, clock: Clock): Html | undefined {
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
  return section(
    "cost",
    "Cost by phase",
    table(own),
    children.length > 0 && [html`<h3>The child runs' share, by their own phases</h3>`, table(children)],
    unpriced.length > 0 && note(`No price is known for ${unpriced.join(", ")}.`),
  );
}

function table(rows: readonly Row[]): Html {
  const priced = rows.every(({ cost }) => cost !== null) && rows.some(({ cost }) => cost);
  const measure = priced ? "cost" : rows.some(({ tokens }) => tokens > 0) ? "tokens" : "time";
  const most = rows.reduce((largest, row) => Math.max(largest, row[measure] ?? 0), 0);
  const lines = rows.map(
    (
      row,
    ) => html`<tr><th scope="row">${row.name}</th><td class="wide">${row.turns !== undefined && count(row.turns)}</td>
<td>${row.time !== undefined && elapsed(row.time)}</td><td>${count(row.tokens)}</td><td>${money(row.cost)}</td>
<td class="share wide"><i class="turn" style="width:${percent(row[measure] ?? 0, most)}"></i></td></tr>`,
  );
  return html`<div class="card scroll" tabindex="0"><table><thead><tr><th>Phase</th><th class="wide">Turns</th>
<th>Time</th><th>Tokens</th><th>Cost</th><th class="share wide">By ${measure}</th></tr></thead>
<tbody>${lines}</tbody></table></div>`;
}
