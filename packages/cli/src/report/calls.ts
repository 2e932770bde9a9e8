import { type LogEntry, type ShownCall, type ShownRun, traitsOf } from "@workflows/core";
import { allCalls, type Clock, spanOf } from "./clock.ts";
import { spentBy } from "./costs.ts";
import { count, elapsed, money, pick, plural, textOf, topicOf } from "./format.ts";
import { type Content, type Html, html, note, section } from "./html.ts";
import { byPhase, placed, toneOf } from "./timeline.ts";
import { transcripts } from "./transcripts.ts";

/** A browser lays out only what is unfolded, so a longer list is folded, in pieces of this length. */
const ROWS = 200;

/** Every call as a row with its bar, which unfolds to its transcript. */
export function callList(run: ShownRun, entries: readonly LogEntry[], clock: Clock): Html {
  const total = allCalls(run.calls).length;
  if (total === 0) return section("calls", "Calls", note("This run has made no call."));
  const bodies = transcripts(entries);

  function row(name: Content, calls: readonly ShownCall[], tone: string): Html {
    const span = spanOf(clock, calls);
    const { tokens, cost } = spentBy(allCalls(calls));
    return html`<summary><span class="name">${name}</span><span class="track"><i class="${tone}" style="${placed(span, clock)}"></i></span><span>${elapsed(span.end - span.start)}</span><span class="wide">${tokens > 0 && money(cost)}</span></summary>`;
  }

  function drawCall(call: ShownCall): Html {
    const { id, kind, label, state, mark } = call;
    const code = traitsOf(call).result === "outcome" && pick(call.result, "code");
    const exit = code ? html`<em>exit ${textOf(code)}</em> ` : undefined;
    const rejected = call.rejected && html`<em>${plural(call.rejected, "rejected answer")}</em> `;
    const name = html`<span class="mark" title="${state}">${mark}</span><small>#${id} ${kind}</small> ${exit}${rejected}${label} <small>${topicOf(call)}</small>`;
    const used = call.tokens ? `, ${count(call.tokens)} tokens` : "";
    const facts = note(`${state === "open" ? "Not finished" : state}, started ${call.startedAt}${used}`);
    const [first, ...rest] = bodies.get(id) ?? [];
    return html`<details class="call is-${state}" id="call-${id}">${row(name, [call], toneOf(call))}<div><div class="body">${facts}${first}${!call.calls && rest}</div>${call.calls && [drawCalls(call.calls, true), html`<div class="body">${rest}</div>`]}</div></details>\n`;
  }

  function drawGroup(title: string, calls: readonly ShownCall[], open: boolean): Html {
    const failed = allCalls(calls).filter(({ state }) => state === "failed").length;
    const name = html`${title} <small>${plural(calls.length, "call")}</small>${failed > 0 && html` <em>${count(failed)} failed</em>`}`;
    return html`<details class="group"${open && html` open`}>${row(name, calls, "child")}<div>${calls.map(drawCall)}</div></details>`;
  }

  function drawCalls(calls: readonly ShownCall[], open: boolean): Content {
    return byPhase(calls).map((group) => {
      const phase = group[0]?.phase ?? null;
      if (group.length <= ROWS) return phase === null ? group.map(drawCall) : drawGroup(phase, group, open);
      return Array.from({ length: Math.ceil(group.length / ROWS) }, (_, index) => {
        const piece = group.slice(index * ROWS, (index + 1) * ROWS);
        return drawGroup(`${phase ?? "Calls"} #${piece[0]?.id} to #${piece.at(-1)?.id}`, piece, false);
      });
    });
  }

  return section(
    "calls",
    "Calls",
    html`<div class="tools" hidden><input type="search" id="filter" aria-label="Search the calls" placeholder="Search calls and transcripts">
<label><input type="checkbox" id="failed-only"> Failed only</label><output id="matches"></output></div>
<div class="card list">${drawCalls(run.calls, run.calls.length <= ROWS)}</div>`,
  );
}
