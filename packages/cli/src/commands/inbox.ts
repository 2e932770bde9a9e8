import { commandOf, type InboxEntry, readInbox } from "@workflows/core";
import { withCommands } from "../attempt/outcome.ts";
import { type Command, EXIT } from "../input/command.ts";
import { JSON_FLAG, noPositionals } from "../input/flags.ts";
import { print, printJson, warn } from "../output/print.ts";

const HEADINGS: Record<InboxEntry["needs"], string> = {
  question: "Questions",
  ready: "Ready to land",
  warnings: "Read first",
  stopped: "Stopped",
  failed: "Failed or interrupted",
};
const REASON_CHARS = 400;

export const inbox: Command = {
  syntax: "inbox",
  description: "Show what needs you in this repository, with the next command for each",
  flags: { all: { description: "Show every repository" }, json: JSON_FLAG },
  async run(parsed, context) {
    noPositionals(parsed);
    const everywhere = parsed.switches.has("all");
    const queued = context.queueUrl ? await (await import("../queue/connect.ts")).queuedRuns(context) : [];
    const { entries, running, unreadable } = await readInbox({ cwd: everywhere ? undefined : process.cwd(), queued });
    if (parsed.switches.has("json"))
      printJson(entries.map((entry) => ({ ...entry, standing: withCommands(entry.standing) })));
    else {
      await printEntries(entries, everywhere);
      if (
        !everywhere &&
        entries.filter(({ needs, next }) => needs === "ready" && /land$/.test(next[0] ?? "")).length > 1
      )
        print(`land all that are ready with: ${commandOf({ kind: "land", runs: [], purpose: "" })} --ready`);
      if (running.length > 0) print(`${running.length} still running: workflows list --state running`);
    }
    for (const { problem } of unreadable) warn(problem);
    return EXIT.ok;
  },
};

async function printEntries(entries: InboxEntry[], everywhere: boolean): Promise<void> {
  if (entries.length === 0) return print(`nothing needs you${everywhere ? "" : " in this repository"}`);
  const { colors, inline, printStyled } = await import("../terminal/style.ts");
  const { dollars, stateColor, stateWord } = await import("../terminal/figures.ts");
  for (const [needs, group] of Map.groupBy(entries, ({ needs, status }) =>
    status === "blocked" ? "question" : needs,
  )) {
    printStyled([colors.bold(HEADINGS[needs])]);
    for (const entry of group) {
      const { runId, title, score, repository = entry.cwd } = entry;
      const facts = [score !== undefined && `score ${score.toFixed(2)}`, dollars(entry), everywhere && repository];
      const reason = [...entry.reason.split("\n").map(inline).filter(Boolean).join("\n  ")];
      printStyled([
        `${runId} ${stateColor(entry)(stateWord(entry))} ${inline(title)} ${colors.dim(`(${inline(facts.filter(Boolean).join(", "))})`)}`,
        ...`  ${reason.slice(0, REASON_CHARS).join("")}${reason.length > REASON_CHARS ? "…" : ""}`.split("\n"),
      ]);
      if (needs === "warnings") print(`  read: workflows show ${runId.slice(-8)} --brief`);
      print(`  next: ${entry.command}`, "");
    }
  }
}
