import { ABOUT, type About } from "./background.ts";
import { adopt } from "./resolve.ts";
import { listed } from "./text.ts";
import { caution, type Reopened, refresh, type Work, type WorkOptions } from "./work.ts";

/** Where `run` puts its option `reopen`. No script can declare an argument of this name. */
const REOPENED = "workflows:reopened";
/** Where `eval` puts a candidate's options, which hold whether or not its workflow passes them on. */
const IMPOSED = "workflows:options";
let taken: Promise<Work> | undefined;

type Round = (work: Work, round?: number) => Promise<boolean>;
let firstRound: Round | undefined;

/** `implement` hands itself in. An import would make every workflow that begins need an implementer's credentials. */
export function opensWith(round: Round): Round {
  firstRound = round;
  return round;
}

/** Starts the work without a plan. What is committed since `start` is part of it. */
export function begin(options: WorkOptions): Promise<Work> {
  return isReopened() ? takeUp(options, args[REOPENED]) : open(options);
}

/** For a stage whose own work needs no implementer. Whatever is asked of that work later does. */
export function reopenWithRound(options: WorkOptions): Promise<Work> {
  return takeUp(options, { ...args[REOPENED], implementsFirst: true });
}

function takeUp(options: WorkOptions, reopened: Reopened): Promise<Work> {
  // A workflow that starts over goes on with the same work.
  taken ??= open(options, reopened).then(async (work) => {
    if (reopened.implementsFirst) await firstRound?.(work, 1);
    return work;
  });
  return taken;
}

export function isReopened(): boolean {
  return REOPENED in args;
}

export async function open(given: WorkOptions, reopened?: Reopened): Promise<Work> {
  const item = reopened?.item ?? given?.item;
  if (typeof item !== "string" || !item.trim())
    throw new TypeError("a stage needs the text of a work item, as { item }");
  // A backlog hands these to its items, whether or not their workflow passes them on.
  const handed = {
    trailers: args.trailers,
    quick: args.quick === true || undefined,
    requireJudge: args["require-judge"],
  };
  const about: About = args[ABOUT] ?? {};
  const options = { ...handed, ...given, rounds: given.rounds ?? args.rounds, ...args[IMPOSED] };
  const start = (await git.resolve(reopened?.base ?? given.start ?? args.start ?? "HEAD")).commit;
  const { root: directory, branch } = worktree ? { root: worktree.path, branch: null } : await cleanCheckout();
  const [subject, head] = [reopened?.subject ?? (await subjectOf(item)), await git.head()];
  const work: Work = {
    ...{ item, subject, start, options, reopened, about, directory, where: { branch: branch ?? undefined } },
    ...{ patches: reopened?.patches ?? given.patches ?? runDir, spared: await sparedPaths(given, about, reopened) },
    ...{ round: 1, base: start, head, gated: head, evidence: {}, checks: {}, ownFiles: [] },
    ...{ settings: { hasSetup: false, confined: false }, handoff: reopened?.handoff, sentBack: reopened?.sentBack },
    ...{ memory: [...(reopened?.memory ?? [])], followUps: [], steers: [], cautions: [] },
    assumptions: reopened?.assumptions ?? [],
  };
  await refresh(work);
  if (!reopened) return work;

  const { skips } = reopened;
  caution(work, "skipped", skips && `the stages of ${skips}, which made the change, have not seen this work`);
  const replayed = reopened.replay && (await git.replay({ ...reopened.replay, onto: start }));
  if (replayed?.conflict) log(`conflict in ${listed(replayed.conflict.files)}`);
  work.conflict = replayed?.conflict;
  await adopt(work, replayed?.head ?? head);
  if (reopened.settled) work.unchanged = (await git.resolve(work.head)).tree;
  if (reopened.approved) work.reviewed = work.head;
  return work;
}

async function sparedPaths(
  { protect }: WorkOptions,
  { tick }: About,
  { spared }: Partial<Reopened> = {},
): Promise<string[]> {
  const globs = spared && (protect ?? (await settings()).protect);
  const theirs = spared && globs?.length ? await git.changes({ ...spared, globs }) : [];
  return [...theirs.map(({ path }) => path), ...(tick ? [tick.file] : [])].map(
    (path) => `!/${path.replace(/[*?[\\]/g, "\\$&")}`,
  );
}

/** The stages commit and discard whatever is in the checkout, so the user's own must have nothing to lose. */
async function cleanCheckout(): Promise<{ root: string; branch: string | null }> {
  for (;;) {
    const { files, ...place } = await git.status();
    if (files.length === 0) return place;
    const problem = `the checkout has uncommitted files, such as ${files[0]}, which would be committed or discarded`;
    const remedy =
      "commit or stash them, or give the run a worktree, with worktree: true in its meta or { repo } for a child run";
    await hold(`${problem}; ${remedy}`, { code: "dirty-checkout" });
  }
}
