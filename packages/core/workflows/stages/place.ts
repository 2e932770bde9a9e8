// The one way in which a change gets onto another commit: in a landing, in the merge queue and in a revision.
import { type Ended, runAgain } from "./again.ts";
import type { CheckResult, Maker, Version } from "./api.ts";
import { ABOUT, type About } from "./background.ts";
import { allOf, brokenBy, type Check, checkOf, runChecks } from "./checks.ts";
import type { ShipResult } from "./endings.ts";
import { failingTests, knownFailures } from "./named-tests.ts";
import { replayAside } from "./replay.ts";
import { flakyWarning, howItFailed, reportCheck } from "./run-check.ts";
import { listed, outputEnded, paragraphs } from "./text.ts";
import type { SentBack, WorkOptions } from "./work.ts";

const HANDOFF = `This item was finished and reviewed on an older commit. It has now been put on top of newer commits, and is
committed here. Make the two work together, and keep what each is meant to do. Change nothing else.`;

/** A change, and what agents need if it does not fit. */
export interface Placing {
  /** It is the commits after `from`, up to `head`. */
  from: string;
  head: string;
  item: string;
  maker: Maker;
  check?: Check;
  dir?: string;
  memory?: string[];
  ownFiles?: string[];
  rounds?: number;
  patches?: string;
  /** A score of 0 for what agents made of it is no obstacle. */
  force?: boolean;
  /** A failure of the agents' run ends only this placing. */
  settle?: boolean;
}

export interface Integrated extends Pick<ShipResult, "rounds" | "reason" | "stoppedBy" | "warnings" | "followUps"> {
  /** `contained` means that `onto` has the change already. */
  status: "ready" | "contained" | "stopped";
  /** The result when it is ready, and otherwise `onto`. */
  head: string;
  /** An agent took part. */
  mended: boolean;
  checked: boolean;
}

export interface Placed extends Omit<Integrated, "status"> {
  status: Integrated["status"] | "failed";
  hadConflict: boolean;
  /** The agents' runs. Discard them with `release` once a branch has the result. */
  menders: Ended[];
}

/** Moves no branch. Besides its own check, the result must not break the `others`. */
export async function place(change: Placing, onto: string, others: Check[] = []): Promise<Placed> {
  const { check: own } = change;
  const { tick } = (change.maker.args[ABOUT] ?? {}) as About;
  // What agents have once made of it elsewhere may fit here too.
  const versions = await git.versions({ from: change.from, head: change.head });
  versions.sort((a, b) => Number(b.from === onto) - Number(a.from === onto));
  const first = await replayAside(versions.shift() as Version, onto, tick);
  record("replay", { onto, head: first.head, conflicts: first.conflict?.files ?? [] });
  async function nextVersion(): Promise<string | undefined> {
    for (let version = versions.shift(); version; version = versions.shift()) {
      const { head, conflict } = await replayAside(version, onto, tick);
      if (!conflict && head !== onto) return head;
    }
    return undefined;
  }
  const menders: Ended[] = [];
  function end(status: Placed["status"], reason: string, head = onto, more: string[] = []): Placed {
    for (const text of more) warn(text);
    return {
      ...{ status, reason, head, menders, mended: menders.length > 0, hadConflict: Boolean(first.conflict) },
      ...{ checked: status === "ready" && Boolean(own), stoppedBy: menders.at(-1)?.stoppedBy },
      rounds: menders.reduce((sum, { rounds }) => sum + rounds, 0),
      warnings: [...new Set([...menders.flatMap(({ warnings }) => warnings), ...more])],
      followUps: menders.flatMap(({ followUps }) => followUps),
    };
  }
  if (!first.conflict && first.head === onto) return end("contained", "the base has the change already");

  const checks = own ? [own] : [];
  let head = first.conflict ? await nextVersion() : first.head;
  for (;;) {
    let failure: CheckResult | undefined;
    if (head) {
      const result = own && (await checkOwn(own, head));
      if (result?.otherCopy) return end("stopped", `the check may not have tested the result: ${result.otherCopy}`);
      const broken = await brokenBy(others, { head, onto });
      const known = own && result?.code ? await excusedOn(onto, own, result) : undefined;
      failure = result?.code && !known ? result : broken[0]?.result;
      if (!failure) {
        const approval = menders.length > 0 ? `, and ${menders.at(-1)?.reason}` : "";
        const lack = known
          ? `these tests fail, as they do without it: ${listed(known)}`
          : result?.ranNoTest && "the check ran no test";
        const reason = `${lack || (result ? "the check passed on the result" : "it was replayed without a check")}${approval}`;
        const flaky = lack
          ? [`it has no Checked trailer, since ${lack}`]
          : result && result.tries > 1
            ? [flakyWarning(result)]
            : [];
        // A commit that has not moved keeps its id, unless it names another check.
        const proof = { head, check: lack ? "" : result?.command, aside: true, onlyRenames: head === change.head };
        const made = result ? await git.amend(head, proof) : head;
        await git.keepVersion({ from: change.from, head: change.head, onto, made });
        return end("ready", reason, made, flaky);
      }
      const another = menders.length === 0 && (await nextVersion());
      if (another) {
        head = another;
        continue;
      }
      const unknown = broken.map(({ check }) => check).filter((check) => !checks.includes(check));
      if (menders.length > 0 && unknown.length === 0)
        return end("stopped", `the workflow ended with a result on which the check ${howItFailed(failure)}`);
      checks.push(...unknown);
    }

    const span = head ? { from: onto, head } : change;
    const mender = await withAgents(change, onto, span, checks, failure && (await told(failure, change.from, onto)));
    menders.push(mender);
    if (mender.status === "blocked") return end("stopped", `the agents dropped the whole change: ${mender.reply}`);
    if (mender.status !== "shipped") return end(mender.status, mender.reason);
    head = await git.head({ run: mender.runId });
    if (head === onto) return end("stopped", "the workflow ended without a commit");
  }
}

async function excusedOn(onto: string, check: Check, result: CheckResult): Promise<string[] | undefined> {
  return result.tests && (await settings()).knownFailures
    ? knownFailures(result, await runChecks([check], onto))
    : undefined;
}

async function checkOwn(check: Check, commit: string): Promise<CheckResult> {
  const result = await runChecks([check], commit);
  reportCheck(result, 0);
  return result;
}

async function told(result: CheckResult, from: string, onto: string): Promise<SentBack> {
  const newer = await git.log({ from, to: onto, max: 20 });
  const list = newer.map(({ commit, subject }) => `- ${commit.slice(0, 7)} ${subject}`).join("\n");
  const failure = `In a fresh checkout of the replayed work, it ${howItFailed(result)}. ${paragraphs(failingTests(result), outputEnded(result.stdout))}`;
  return { by: "check", reason: paragraphs(failure.trim(), list && `The newer commits under the work:\n\n${list}`) };
}

async function withAgents(
  change: Placing,
  onto: string,
  { from, head }: { from: string; head: string },
  checks: Check[],
  sentBack?: SentBack,
): Promise<Ended> {
  const { item, maker, memory = [], ownFiles, rounds, settle, patches = runDir, dir = worktree?.dir ?? "" } = change;
  const reopened = {
    ...{ item, subject: await subjectOf(item), handoff: HANDOFF, base: onto, memory, ownFiles, patches, sentBack },
    ...{
      check: allOf(checks, dir) ?? "",
      replay: { from, head },
      spared: { from, to: head },
      refusesZero: !change.force,
    },
  };
  const ended = await runAgain(maker, reopened, { from: onto, dir: dir || ".", label: "landing", rounds, settle });
  // The change keeps the result of its own run, which knows nothing of these.
  const noticed = (ended.doubts ?? []).filter(({ kind }) => /^(finding|assumption|suspicion)$/.test(kind));
  return { ...ended, warnings: [...ended.warnings, ...noticed.map(({ text }) => `on its new base, ${text}`)] };
}

export async function release({ menders }: Placed): Promise<void> {
  for (const { runId, branch } of menders) if (branch) await git.discard(runId);
}

interface IntegrateOptions extends Omit<WorkOptions, "start"> {
  /** The commits after `from`, up to `head`, are put on `onto`. */
  from: string;
  head: string;
  onto: string;
  /** The folder of the repository in which the check runs. */
  dir?: string;
  memory?: string[];
}

/** Replays commits and checks them, and leaves the branch at the result. `ship` mends a conflict or a failure. */
export async function integrate({ onto, check, noCheck, ...options }: IntegrateOptions): Promise<Integrated> {
  const now = await settings();
  const { from, head, memory, dir, patches, rounds = args.rounds, ...given } = options;
  const own = noCheck ? undefined : checkOf(now.replacedCheck ?? check ?? args.check ?? now.check, dir);
  const change = { from, head, memory, dir, patches, rounds, item: given.item, maker: { name: "ship", args: given } };
  const placed = await place({ ...change, check: own }, (await git.resolve(onto)).commit);
  await git.reset(placed.head);
  await release(placed);
  const { menders, hadConflict, status, ...result } = placed;
  return { ...result, status: status === "failed" ? "stopped" : status };
}
