// The workflow itself is at the end, from phase("plan") on. Above it are its answer rules and its Git steps.
export const meta = {
  description: "Plan, implement, review and judge one work item, and leave it as one commit on a new branch.",
  args: {
    item: { type: "text", label: "work item", positional: true, required: true },
    rounds: { type: "number", default: 3 },
    check: { type: "string", label: "command" },
    "require-judge": { type: "boolean" },
  },
  worktree: true,
  exit: { blocked: 1, stopped: 1 },
};

const { item, rounds, start, patches = runDir } = args;
const check = args.check?.trim();
if (!start) {
  throw new Error("ship runs only through workflows ship or workflows campaign, which give it the start commit");
}

// The answer rules live here and not in the templates, so that editing a template cannot break the run.
const strings = { type: "array", items: { type: "string" } };
const NOTED = { type: "object", properties: { text: { type: "string" }, notes: strings }, required: ["text", "notes"] };
const VERDICT = { type: "string", enum: ["SHIP", "FIX"] };
const JUDGEMENT = {
  type: "object",
  properties: {
    answers: { type: "array", items: { type: "string", enum: ["PASS", "FAIL"] }, minItems: 8, maxItems: 8 },
    findings: strings,
  },
  required: ["answers", "findings"],
};
const EVIDENCE_RULE = `A finding that would reverse a note in the memory, or a choice that the implementer explained, stands
only if your review showed a defect that it causes. Write such a finding as \`reverses #k: <defect>\`, where k is the
note's number. Cut the others.`;
const VERDICT_RULE = "Then answer through respond: FIX if a blocking finding still stands, and otherwise SHIP.";
const answerRule = (text, notes) =>
  `Answer through respond. \`text\` is ${text}. \`notes\` are ${notes}. Every later session reads the notes, so keep each to one sentence that stands on its own.`;

const oneLine = (text) => text.replace(/\s+/g, " ").trim();
const subject = (/[^\s#].*/.exec(item)?.[0] ?? item.trim().split("\n")[0]).trim();
const memory = [];
const brief = (...parts) => [...(memory.length > 0 ? [`## memory\n${memory.join("\n")}`] : []), ...parts].join("\n\n");

/** Keeps the notes of an answer, and gives its text. */
function remember(author, round, { text, notes }) {
  for (const note of notes.map(oneLine).filter(Boolean))
    memory.push(`#${memory.length + 1} ${author} ${round}: ${note}`);
  return text;
}

// A stop can come between a command and the saving of its result, so every Git step is safe to run twice.
const directory = worktree?.path ?? (await sh("git rev-parse --show-toplevel"));
const BRANCH = worktree?.branch ?? (await sh("git branch --show-current"));
const git = (label, script, env, input) =>
  sh(`set -e\n${script}`, { label, env: { BRANCH, START: start, ...env }, input });
const ON_BRANCH = `[ "$now" = "$BRANCH" ] || {
  echo "an agent switched the worktree from $BRANCH to \${now:-a detached HEAD}. Bring over any commits that you want, after: git -C '$PWD' switch $BRANCH" >&2
  exit 1
}`;
// The worktree lists the files that .worktreeinclude copied, which an agent may have added by force.
const UNSTAGE_COPIES = `copies=$(git rev-parse --git-path copied-files)
[ ! -s "$copies" ] || git update-index -z --force-remove --stdin < "$copies"`;
// Drops whatever was edited or committed since $HEAD. A detached HEAD harms nothing, so it is simply put back.
const RESTORE = `now=$(git branch --show-current); now=\${now:-$BRANCH}; ${ON_BRANCH}
[ -z "$BRANCH" ] || git symbolic-ref HEAD "refs/heads/$BRANCH"
${UNSTAGE_COPIES}
git reset -q --hard "$HEAD"
git clean -qffd
${worktree ? "[ ! -f .gitmodules ] || git submodule -q foreach --recursive git reset -q --hard || true" : ""}`;
const COMMIT = "-c i18n.commitEncoding=UTF-8 commit -q --allow-empty --cleanup=verbatim --no-verbose -F -";
// Many formatting hooks fix the files and then reject the commit, which gets one more try with their fixes.
const WITH_HOOKS = `try() { printf '%s\\n' "$message" | git ${COMMIT} "$@" >&2; }
commit() { try "$@" || { ! git diff-files --quiet && git add -u && try "$@"; }; }`;
const restore = (HEAD) => git("git reset", RESTORE, { HEAD });
const treeOf = (commit) => sh(["git", "rev-parse", `${commit}^{tree}`]);

/**
 * Gives the round's commit, or nothing when the worktree is as it was at the start. The implementer's own commits
 * since BEFORE stay, unless one of them holds a copied file.
 */
function commitRound(ROUND, BEFORE) {
  const script = `now=$(git branch --show-current); ${ON_BRANCH}
    git add -A
    ${UNSTAGE_COPIES}
    if [ -s "$copies" ] && xargs -0 git --literal-pathspecs rev-list --full-history "$BEFORE.." -- < "$copies" | grep -q .
    then git reset -q --soft "$BEFORE"; fi
    tree=$(git write-tree)
    [ "$tree" != "$(git rev-parse "$START^{tree}")" ] || exit 0
    message="round $ROUND"; ${WITH_HOOKS}
    [ "$tree" = "$(git rev-parse "HEAD^{tree}")" ] || commit --no-gpg-sign
    git rev-parse HEAD`;
  return git("git commit", script, { ROUND, BEFORE });
}

async function writePatch(name, FROM, TO) {
  const FILE = `${patches}/${name}.patch`;
  const script = 'mkdir -p "$(dirname "$FILE")"; git -c core.quotePath=false diff-tree -p -M "$FROM" "$TO" > "$FILE"';
  await git("git diff", script, { FILE, FROM, TO });
  return FILE;
}

/** Runs the check on exactly the files of `head`. Gives the end of its output if it fails. */
async function runCheck(head) {
  // One call, so that a check that was interrupted starts again without the edits that it had made.
  const script = `set -e; exec 2>&1; (HEAD=$1 BRANCH=$2; ${RESTORE}); exec sh -c "$3"`;
  const { code, stdout } = await exec(["sh", "-c", script, "sh", head, BRANCH, check], { label: check });
  await restore(head);
  if (code === 0) return undefined;
  log(`the check failed with exit code ${code}`);
  return `It failed with exit code ${code} on the work that is committed so far. Its output ended:\n\n${stdout.slice(-8000)}`;
}

async function judge(head) {
  phase("judge");
  try {
    const judgement = await agent(prompts.judge({ item, base: start, head }), { as: "judge", schema: JUDGEMENT });
    const passed = judgement.answers.map((answer) => answer === "PASS");
    const score = passed[0] && passed[1] ? passed.slice(2).filter(Boolean).length / 6 : 0;
    return { score, answers: judgement.answers, findings: judgement.findings.map(oneLine).filter(Boolean) };
  } catch (error) {
    if (args["require-judge"]) throw error;
    log(`judge failed on ${subject}: ${error.message}`);
    return { judgeError: error.message };
  }
}

function squash(HEAD, message) {
  const script = `message=$(cat); ${WITH_HOOKS}
    ${RESTORE}
    git reset -q --soft "$START"
    commit || { git reset -q --soft "$HEAD"; exit 1; }
    git reset -q --hard
    git rev-parse --short=7 HEAD`;
  return git("git commit", script, { HEAD }, message.replaceAll("\0", ""));
}

/** A hook may have changed the files in the squash, and the trailer vouches for the files that ship. */
async function addCheckedTrailer(approved, HEAD) {
  if ((await treeOf(HEAD)) !== (await treeOf(approved)) && (await runCheck(HEAD))) {
    log("warning: a Git hook changed the files and the check fails on them, so the commit has no Checked trailer");
    return { head: HEAD, checked: false };
  }
  const script = `${RESTORE}
    printf '%s\\nChecked: %s\\n' "$(git cat-file commit HEAD | sed '1,/^$/d')" "$CHECK" |
      git -c core.hooksPath=/dev/null ${COMMIT} --amend
    git rev-parse --short=7 HEAD`;
  return { head: await git("git commit --amend", script, { HEAD, CHECK: oneLine(check) }), checked: true };
}

async function finish(approved, round) {
  const judged = await judge(approved);
  const score = judged.score?.toFixed(2);
  const trailers = [`Rounds: ${round}`, ...(score ? [`Judge: ${score}`] : [])];
  const paragraphs = [subject, item.trim(), judged.findings?.join("\n"), trailers.join("\n")].filter(Boolean);
  const squashed = await squash(approved, paragraphs.join("\n\n"));
  const commit = check ? await addCheckedTrailer(approved, squashed) : { head: squashed };
  const report = [`shipped ${subject} in ${round} rounds, judge ${score ?? "failed"}, ${commit.head}`];
  return { status: "shipped", rounds: round, ...commit, ...judged, memory, report };
}

phase("plan");
const planner = await session("planner");
await planner.ask(prompts.plan({ item }));
await planner.ask(prompts.challenge());
const planRule = answerRule("the handoff", "the decisions that you made, each with its reason");
let plan = remember("planner", 0, await planner.ask(`${prompts.handoff()}\n\n${planRule}`, { schema: NOTED }));

let head = start; // the commit of the last round
let reviewed; // the commit that the last review saw
let failure; // what the check said, if it failed in the last round
for (let round = 1; round <= rounds; round++) {
  phase(`round ${round}: implement`);
  const gate = check && [`This command must pass before a review:\n\n${check}`, failure].filter(Boolean).join("\n\n");
  const workRule = answerRule("your reply to the reviewer", "what you tried and what you observed");
  const task = brief(prompts.implement({ item, plan, check: gate }), workRule);
  const reply = remember("implementer", round, await agent(task, { as: "implementer", schema: NOTED }));

  head = await commitRound(round, head);
  if (!head) {
    const report = [`blocked ${subject} after ${round} rounds: ${directory}`, reply];
    return { status: "blocked", rounds: round, reply, memory, report };
  }
  if (check) {
    phase(`round ${round}: check`);
    failure = await runCheck(head);
    if (failure) continue;
  }

  phase(`round ${round}: review`);
  const change = [`The whole change: ${await writePatch(`round-${round}`, start, head)}`];
  if (reviewed)
    change.push(`The fixes since the last review: ${await writePatch(`round-${round}-fix`, reviewed, head)}`);
  reviewed = head;
  const reviewer = await session("reviewer");
  await reviewer.ask(brief(prompts.review({ item, plan, change: change.join("\n"), reply })));
  const verdict = await reviewer.ask(brief(prompts.challenge(), EVIDENCE_RULE, VERDICT_RULE), { schema: VERDICT });
  await restore(head);
  if (verdict === "SHIP") return await finish(head, round);
  if (round === rounds) break;

  const fixRule = answerRule("the handoff", "what your challenge decided, with each finding that you cut and why");
  plan = remember("reviewer", round, await reviewer.ask(brief(prompts.handoff(), fixRule), { schema: NOTED }));
  await restore(head);
}
return { status: "stopped", rounds, memory, report: [`stopped ${subject} after ${rounds} rounds: ${directory}`] };
