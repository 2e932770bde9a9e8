// A backlog's items are read before its run exists and are saved with it, so a resume or a worker needs no list.
import { resolve } from "node:path";
import type { JsonObject } from "../../base/json.ts";
import type { BacklogItem } from "../../base/script-api/runs.ts";
import { badUsage } from "../../catalog/arguments.ts";
import { badBacklog } from "../../catalog/lists/task.ts";
import type { Meta } from "../../catalog/meta.ts";
import type { Settings } from "../../journal/entries.ts";
import type { Notice } from "../../workspace/start-notice.ts";
import type { Start, Wish } from "./take.ts";

const MIN_SCORE = 0.5;

/** The argument in which a workflow takes a backlog, if it does. */
export function backlogArgument({ args }: Meta): string | undefined {
  return Object.keys(args).find((name) => args[name]?.type === "backlog");
}

export function wishOf(name: string, args: JsonObject, { pr }: Settings): Wish {
  const { [name]: list, issues, format, only } = args as Record<string, string | undefined>;
  const [again, marksDone] = [args.again === true, args["mark-done"] === true];
  return { list, issues, format, only, again, marksDone, areProposedApart: Boolean(args.separate && pr) };
}

/** Adds the items to the arguments of a new run, and the defaults of a backlog to its settings. Gives its title. */
export async function takeBacklog(
  name: string,
  args: JsonObject,
  settings: Settings,
  start: Start & { runDir: string; notices: Notice[] },
): Promise<string | undefined> {
  if (args.items) {
    (await import("./attachments.ts")).takeOver(args.items as unknown as BacklogItem[], start.runDir);
    return undefined;
  }
  if (args.split) throw badUsage("--split accepts the split that an item proposes; give its run with --continue");
  // The readers bring their parsers, which no other command should wait for.
  const [{ take }, { attach }, { noticesOf }] = await Promise.all([
    import("./take.ts"),
    import("./attachments.ts"),
    import("./describe.ts"),
  ]);
  const wish = wishOf(name, args, settings);
  const taken = await take(wish, start);
  const { items, files } = taken;
  const notices = noticesOf(taken, settings.budget);
  if (items.length === 0)
    throw badBacklog(
      [`${wish.list} has no open item, so there is nothing to do`, ...notices.map(({ text }) => text)].join("\n"),
    );
  for (const [index, attachments] of attach(files, start.runDir).entries())
    if (attachments.length > 0) Object.assign(items[index] as object, { attachments });
  start.notices.push(...notices);
  args.items = items as unknown as JsonObject[];
  if (wish.list) args.source = resolve(start.cwd, wish.list);
  // Only a score that the user has asked for is worth a judge for a small item.
  args.scoresSmallItems = settings.minScore !== undefined;
  settings.minScore ??= MIN_SCORE;
  const count = `${items.length} ${items.length === 1 ? "item" : "items"}`;
  return `${count} ${wish.list ? `from ${wish.list}` : `labelled ${wish.issues}`}`;
}
