/** @import { Work } from "workflows:stages" */
/** @import * as Stages from "workflows:stages" */
import { oneLine, paragraphs } from "./text.js";

/** The options of `begin` that take the place of the run's setting of the same name. */
const SETTINGS = ["checkRetries", "protect", "tests", "evidence", "minScore", "signoff", "message", "title"];

/** @type {typeof Stages.begin} */
export async function begin(options) {
  const { item, rounds = args.rounds, patches = runDir } = options ?? {};
  if (typeof item !== "string" || !item.trim())
    throw new TypeError("a stage needs the text of a work item, as { item }");
  const start = (await git.resolve(options.start ?? args.start ?? "HEAD")).commit;
  const { root: directory, branch } = worktree ? { root: worktree.path, branch: undefined } : await cleanCheckout();
  const where = { branch };
  const [subject, head] = [await subjectOf(item), await git.head()];
  const work = {
    ...{ item, subject, start, base: start, head, round: 1, rounds, patches, options, directory, where },
    ...{ memory: [], followUps: [], warnings: {}, evidence: {}, steers: [] },
  };
  await refresh(work);
  return work;
}

/** The stages commit and discard whatever is in the checkout, so the user's own must have nothing to lose. */
async function cleanCheckout() {
  for (;;) {
    const { files, ...place } = await git.status();
    if (files.length === 0) return place;
    const problem = `the checkout has uncommitted files, such as ${files[0]}, which would be committed or discarded`;
    await hold(
      `${problem}; commit or stash them, or give the run a worktree, with worktree: true in its meta or { repo } for a child run`,
      {
        code: "dirty-checkout",
      },
    );
  }
}

/**
 * Makes the commits since the base a part of the work, although other branches have them too.
 * @param {Work} work
 * @param {{ settled: boolean, from?: string }} options A round has to change work that is `settled`. What people have
 * changed since `from` passes the gate.
 */
export async function adopt(work, { settled, from = work.base }) {
  await spare(work, { from, to: work.head });
  work.own = work.head;
  if (settled) work.unchanged = (await git.resolve(work.head)).tree;
  await refresh(work);
}

/**
 * Lets the protected paths that differ in this range pass the gate, from the next `refresh` on. The gate would have an
 * agent take back what a person changed there.
 * @param {Work} work
 * @param {{ from: string, to: string }} range
 */
export async function spare(work, range) {
  const globs = work.settings.protect ?? [];
  const theirs = globs.length > 0 ? await git.changes({ ...range, globs }) : [];
  work.spared = theirs.map(({ path }) => `!/${path.replace(/[*?[\\]/g, "\\$&")}`);
}

/**
 * Takes in what a resume or `steer` has changed.
 * @param {Work} work
 */
export async function refresh(work) {
  const { steers, ...now } = await settings();
  const { options } = work;
  const own = SETTINGS.filter((name) => options[name] !== undefined).map((name) => [name, options[name]]);
  work.settings = { ...now, ...Object.fromEntries(own) };
  work.check = options.noCheck ? undefined : (now.replacedCheck ?? options.check ?? args.check ?? now.check)?.trim();
  if (work.spared) work.settings.protect = [...(work.settings.protect ?? []), ...work.spared];
  note(work, "user", steers.slice(work.steers.length));
  work.steers = steers;
}

/**
 * @param {Work} work
 * @param {string} author
 * @param {string[]} notes
 */
function note({ memory, round }, author, notes) {
  for (const text of notes.map(oneLine).filter(Boolean)) {
    memory.push(`#${memory.length + 1} ${author} ${author === "planner" ? 0 : round}: ${text}`);
  }
}

/**
 * Keeps the notes and follow-ups of an answer, and gives its text.
 * @param {Work} work
 * @param {string} author
 * @param {{ text: string, notes: string[], followUps?: string[] }} answer
 */
export function remember(work, author, { text, notes, followUps = [] }) {
  note(work, author, notes);
  addFollowUps(work, followUps);
  return text;
}

/**
 * @param {Work} work
 * @param {string[]} lines
 */
export function addFollowUps(work, lines) {
  work.followUps = [...new Set([...work.followUps, ...lines.map(oneLine).filter(Boolean)])];
}

/**
 * A prompt with the memory above it.
 * @param {Work} work
 * @param {string[]} parts
 */
export function brief({ memory }, ...parts) {
  return paragraphs(memory.length > 0 && `## memory\n${memory.join("\n")}`, ...parts);
}

/** What the agents are told of the place where the user stood. */
export function folder() {
  if (worktree?.dir) return `You are in ${worktree.dir} of the repository. Patches give their paths from its root.`;
  return (
    worktree?.startedIn &&
    `The user wrote the item while in ${worktree.startedIn}, so it may mean that folder and paths in it.`
  );
}

/**
 * Gives a warning, or with no text takes back the one on that topic, so that the result has only those that still hold.
 * @param {Work} work
 * @param {string} topic
 * @param {string | false | undefined} text
 */
export function caution({ warnings }, topic, text) {
  if (text && warnings[topic] !== text) warn(text);
  if (text) warnings[topic] = text;
  else delete warnings[topic];
}

/**
 * Uses up the round. The next implementer gets the reason.
 * @param {Work} work
 * @param {Work["sentBack"]["by"]} by
 * @param {string} reason
 */
export function sendBack(work, by, reason) {
  work.sentBack = { by, reason };
  record("sent-back", { round: work.round, by, reason });
  return false;
}

/**
 * Runs a step that the pre-commit hook may refuse. While rounds remain the implementer can mend that, and otherwise
 * only the user can.
 * @param {Work} work
 * @param {() => Promise<GitCommitted | undefined>} step
 */
export async function pastHook(work, step) {
  for (;;) {
    const made = await step();
    if (made?.rejected === undefined) return made;
    if (work.round < work.rounds) {
      log("the pre-commit hook rejected the change");
      sendBack(work, "hook", `The repository's pre-commit hook rejected the change:\n\n${made.rejected}`);
      return undefined;
    }
    const more = work.rounds === undefined ? "" : ", or have the implementer do that with a higher --rounds";
    log(`the pre-commit hook rejected the change; mend it in ${work.directory} before you resume${more}`);
    await hold(`git commit failed: ${made.rejected}`, { code: "command-failed" });
  }
}
