import { basename } from "node:path";
import type { Inbox, InboxEntry, RunSummary } from "@workflows/core";
import type { VNode } from "preact";
import { count, plural } from "../../output/amounts.ts";
import { plain } from "../../output/print.ts";
import { programName } from "../../output/program-name.ts";
import { type Tone, toneOfWord } from "../../report/verdict.ts";
import { Notice } from "../../report/views/heading.tsx";
import { Badge, Command, Fold, Note, sentence, Time } from "../../report/views/parts.tsx";
import { dollars, stateWord } from "../../terminal/figures.ts";
import { Frame, type Site } from "./frame.tsx";

/** Until the reader asks for all. They keep the page of thousands of runs small. */
const SHOWN = { repositories: 20, entries: 30, others: 10 };
const DAY_MS = 86_400_000;
/** Any other run goes by its state. */
const NEEDS: Partial<Record<InboxEntry["needs"], [word: string, tone: Tone]>> = {
  question: ["question", "busy"],
  ready: ["ready", "good"],
  warnings: ["read first", "mixed"],
};

const placeOf = ({ repository, cwd }: RunSummary): string => repository ?? cwd;

function costOf(runs: readonly RunSummary[]): string {
  const cost = runs.reduce((total, { usage }) => total + usage.cost, 0);
  const usage = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0, unpriced: [], cost };
  return dollars({ cost: runs.some((run) => run.cost === null) ? null : cost, usage });
}

export function homePage(site: Site, inbox: Inbox, { problems, all }: { problems: string[]; all: boolean }): VNode {
  const { entries, running, runs } = inbox;
  const [needy, byPlace] = [Map.groupBy(entries, placeOf), Map.groupBy(runs, placeOf)];
  const asking = entries.filter(({ needs }) => needs === "question");
  const active = new Set(running.map(placeOf));
  const busy = [...byPlace.keys()].filter((place) => needy.has(place) || active.has(place));
  const places = [...new Set([...asking.map(placeOf), ...active, ...busy, ...byPlace.keys()])];
  const today = runs.filter(
    ({ state, startedAt, endedAt = startedAt }) => state === "running" || Date.now() - Date.parse(endedAt) < DAY_MS,
  );
  const figures = {
    "Needs you": count(entries.length),
    Running: count(running.length),
    "Cost, last 24 hours": costOf(today),
    "Cost, all runs": costOf(runs),
  };
  const cut = <T,>(list: readonly T[], most: number): readonly T[] => (all ? list : list.slice(0, most));
  const more = (list: readonly unknown[], most: number): VNode | false =>
    !all &&
    list.length > most && (
      <Note>
        <a href={site.href("/", { all: "1" })}>Show {count(list.length - most)} more</a>
      </Note>
    );
  const rows = (list: readonly (RunSummary | InboxEntry)[], most: number): VNode => (
    <>
      <ul class="runs">
        {cut(list, most).map((run) => (
          <Row key={run.runId} run={run} site={site} />
        ))}
      </ul>
      {more(list, most)}
    </>
  );

  function repository(place: string): VNode {
    const own = byPlace.get(place) ?? [];
    const needs = needy.get(place) ?? [];
    const listed = new Set(needs.map(({ runId }) => runId));
    const { live = [], others = [] } = Object.groupBy(
      own.filter(({ runId }) => !listed.has(runId)),
      ({ state }) => (state === "running" ? "live" : "others"),
    );
    const id = `in-${encodeURIComponent(place)}`;
    return (
      <section key={place} id={id}>
        <div class="place">
          <h2>{basename(place) || place}</h2>
          <small>{place}</small>
          <small class="sum">
            {plural(own.length, "run")}, {costOf(own)}
          </small>
          <a href={site.href("/ship", { folder: place })}>Ship here</a>
        </div>
        {needs.length > 0 && <div class="card">{rows(needs, SHOWN.entries)}</div>}
        {live.length > 0 && <div class="card">{rows(live, SHOWN.entries)}</div>}
        {others.length > 0 && (
          <Fold
            id={`${id}-others`}
            open={needs.length + live.length === 0}
            summary={`${count(others.length)} with nothing left to do`}
          >
            {rows(others, SHOWN.others)}
          </Fold>
        )}
      </section>
    );
  }

  return (
    <Frame site={site} title={entries.length > 0 ? `(${entries.length}) Inbox` : "Inbox"} version="">
      <div class="narrow">
        <h1>Inbox</h1>
        <Notice title="Not everything could be read" tone="bad" texts={problems.slice(0, 10)} />
        {runs.length === 0 ? (
          <Empty site={site} />
        ) : (
          <dl class="tiles totals">
            {Object.entries(figures).map(([name, value]) => (
              <div key={name} class="tile plain">
                <dt>{name}</dt>
                <dd>
                  <strong>{value}</strong>
                </dd>
              </div>
            ))}
          </dl>
        )}
        {cut(places, SHOWN.repositories).map(repository)}
        {more(places, SHOWN.repositories)}
      </div>
    </Frame>
  );
}

function Empty({ site }: { site: Site }): VNode {
  return (
    <div class="card empty">
      <h2>No runs yet</h2>
      <p>
        <a href={site.href("/ship")}>Start a ship</a>, or watch a scripted one, which needs no credentials. It appears
        here by itself.
      </p>
      <Command>{`${programName()} demo`}</Command>
    </div>
  );
}

function Row({ run, site }: { run: RunSummary | InboxEntry; site: Site }): VNode {
  const { runId, title, workflow, score, checked, doubts, startedAt, endedAt = startedAt } = run;
  const state = stateWord(run);
  // A list does not know the warnings of a script, so its mere end earns no green.
  const own = state === "done" && !("needs" in run) ? "plain" : toneOfWord(state, Boolean(doubts) || "needs" in run);
  const [word, tone] = ("needs" in run && NEEDS[run.needs]) || [state, own];
  const canLand = "needs" in run && run.needs === "ready" && run.standing.actions[0]?.kind === "land";
  const reason = "needs" in run ? run.reason : run.pauseReason;
  const facts = [
    run.parent ? "item of a backlog" : workflow,
    run.queue && "in the queue",
    score !== undefined && `judge ${score.toFixed(2)}`,
    checked && "checked",
  ];
  return (
    <li id={`run-${runId}`}>
      <span>
        <Badge word={canLand ? "ready to land" : word} tone={tone} />
      </span>
      <div>
        <a href={site.href(`/runs/${runId}`)}>{plain(title)}</a>
        {reason && <p>{sentence(plain(reason.slice(0, 400)).replace(/\n\s+/g, "\n"))}</p>}
        <small>
          {facts.filter(Boolean).join(" · ")} · <Time at={endedAt} style="ago" />
        </small>
      </div>
      <span class="cost">{dollars(run)}</span>
    </li>
  );
}
