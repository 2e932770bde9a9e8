// The methods of `git` that follow a pull request. They outlast rate limits and outages, since they run for days.
import { type Feedback, GitHubError } from "@workflows/git";
import { durationText, MINUTE_MS } from "../../base/clock.ts";
import { WorkflowError } from "../../base/errors.ts";
import { prose } from "../../base/markdown.ts";
import type { News } from "../../base/script-api/git.ts";
import { listed } from "../../base/text.ts";
import { isRefusal, scopeGitHub } from "../../workspace/github.ts";
import { changesOf, OtherRuns } from "../earlier-run.ts";
import { type Context, operation } from "./operation.ts";

/** A status that no service ever reports on stays pending for good. */
const CHECKS_MS = 30 * MINUTE_MS;
const LONGEST_DELAY_MS = 15 * MINUTE_MS;
const REPLY_CHARS = 20_000;

export const FOLLOWING = {
  watch: operation({ first: "id", needs: ["everyMs"], may: ["except", "once"], isLong: true }, watch),
  runOn: operation(
    { first: "id", needs: ["workflow", "everyMs"], may: ["base"], isLong: true },
    (given, { scope, call, signal }) => {
      const { runOn } = scope.execution.service(OtherRuns);
      if (runOn) return runOn(given, { scope, call, signal });
      throw new WorkflowError("no-run", "there are no other runs here");
    },
  ),
  reply: operation(
    { first: "url", needs: ["key", "text"], may: ["thread", "answers"], isLong: true },
    async ({ url, key, text, thread, answers = [] }, context) => {
      const { scope, signal } = context;
      const body = prose(scope.execution.journal.secrets.mask(text).slice(0, REPLY_CHARS));
      const post = () => scopeGitHub(scope, signal).reply(scope.runDir, url, { thread, key, body, answers });
      return patiently(context, MINUTE_MS, post).catch((error: unknown) => {
        // The conversation may be locked, and the revision is pushed all the same.
        if (!isRefusal(error)) throw error;
        scope.execution.emit({ type: "warning", message: `a reply on ${url} was refused: ${error.message}` });
      });
    },
  ),
  unfollow: operation({ first: "id", needs: ["because"], may: ["merged"] }, async (given, { scope, signal }) => {
    const changes = changesOf(scope, signal);
    const reason = scope.execution.journal.secrets.mask(given.because);
    const { runId: current, work } = (await changes.read(given.id)).run;
    const ended = { reason, isMerged: given.merged, current, isBranchGone: !work?.head };
    changes.follow(given.id, scope.runId, { ended });
  }),
};

/** The warnings that this attempt has given. */
class Told {
  readonly texts = new Set<string>();
}

async function watch(
  given: { id: string; everyMs: number; except?: string[]; once?: boolean },
  context: Context,
): Promise<News> {
  const { scope, signal } = context;
  const { clock, settings } = scope.execution;
  const [changes, github] = [changesOf(scope, signal), scopeGitHub(scope, signal)];
  const { id, pr: url, work, result } = (await changes.read(given.id)).run;
  if (!url || !work) throw new WorkflowError("no-pull-request", `run ${id} has no pull request to follow`);
  const except = [...(given.except ?? []), ...(result?.taken ?? [])];
  const look = () => github.feedback(scope.runDir, url, except, { bots: settings.trustBots, logs: false });
  let waiting: { view: string; since: number } | undefined;
  for (;;) {
    const found = await patiently(context, given.everyMs, look);
    const remarks = remarksOn(found);
    changes.follow(id, scope.runId, { remarks });
    const { texts } = scope.execution.service(Told);
    for (const message of remarks.map((text) => `${url}: ${text}`).filter((text) => !texts.has(text))) {
      texts.add(message);
      scope.execution.emit({ type: "warning", message });
    }

    const { state, head, base, threads } = found;
    const ids = [...threads.flatMap(({ comments }) => comments), ...found.remarks, ...found.checks].map(({ id }) => id);
    // For a moment after a push, GitHub still tells of the commit before.
    const news = { state, head, base, ids, isConflicting: found.isConflicting && !except.includes(`${head} ${base}`) };
    if (state === "MERGED") {
      // Only then can Git tell that the work has landed. It has all the same if this fails.
      const fetch = async () => github.fetchTarget(work.repository, await github.destination(work.repository), base);
      await fetch().catch(() => signal.throwIfAborted());
    }
    if (state !== "OPEN" || news.isConflicting || given.once) return news;
    // Reviewers may send their comments one by one, and bots as their check ends. So it takes two looks that are alike.
    const view = [...ids, found.isChecking, found.isReviewing].join();
    const isQuiet = waiting?.view === view;
    waiting = ids.length > 0 ? { view, since: waiting?.since ?? clock.now() } : undefined;
    const isChecked = !found.isChecking || clock.now() - (waiting?.since ?? 0) >= CHECKS_MS;
    if (isQuiet && isChecked && !found.isReviewing) return news;
    await clock.until(clock.now() + given.everyMs, signal);
  }
}

/** What the user should know, and no revision can mend. */
function remarksOn({ failingOnBase, base, unread, ignored, isReviewing }: Feedback): string[] {
  return [
    failingOnBase.length > 0 && `these checks fail on ${base} too, so they are left alone: ${listed(failingOnBase)}`,
    unread,
    ignored > 0 && "comments are left out whose authors have no write access, or are bots that trustBots lacks",
    isReviewing && "you have begun a review, and no revision starts until you send or discard it",
  ].filter((text) => typeof text === "string");
}

/** Waits for as long as GitHub asks, and after an outage for twice as long each time. */
async function patiently<T>({ scope, call, signal }: Context, everyMs: number, ask: () => Promise<T>): Promise<T> {
  const { execution } = scope;
  for (let failures = 0; ; failures++) {
    try {
      return await execution.commandSlots.use(signal, ask);
    } catch (error) {
      if (!(error instanceof GitHubError)) throw error;
      const { code, status = 500, retryAfterMs, message } = error;
      // GraphQL tells of a fault of its own with the status 200.
      const isOutage = code === "gh-failed" && (status >= 500 || /something went wrong/i.test(message));
      if (code !== "gh-limited" && !isOutage) throw error;
      const least = isOutage ? everyMs : Math.max(everyMs, MINUTE_MS);
      const ms = retryAfterMs ?? Math.min(least * 2 ** failures, Math.max(least, LONGEST_DELAY_MS));
      const reason = `GitHub is asked again in ${durationText(ms)}, as ${message}`;
      await execution.pause(call, { until: Math.ceil(execution.clock.now() + ms), reason }, signal);
    }
  }
}
