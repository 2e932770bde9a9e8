// What each role says and does. A model wrote these replies as a script: no live model answers during the benchmark.
// The tools really run. A call is left out only when the prompt at hand already holds what the call would find.
import { CHECK, PACKAGES } from "./sample.ts";

interface Call {
  name: string;
  input: object;
}

export interface Reply {
  text?: string;
  tools?: Call[];
}

const bash = (command: string): Call => ({ name: "bash", input: { command } });
const read = (path: string): Call => ({ name: "read", input: { path } });
const edit = (path: string, oldText: string, newText: string): Call => ({
  name: "edit",
  input: { path, edits: [{ oldText, newText }] },
});
const respond = (answer: unknown): Reply => ({ tools: [{ name: "respond", input: { answer } }] });
const tryOut = (values: string): Call =>
  bash(`node -e 'import("./src/index.js").then((m) => console.log([${values}].map(m.formatDuration)))'`);
const unless = (needless: boolean, call: Call): Call[] => (needless ? [] : [call]);

const SOURCE = "src/duration.js";
const TEST = "test/duration.test.js";
const SEARCH = bash("git ls-files && git grep -n formatDuration");

const PLAN = `**Done means.** formatDuration(119_600) is "2m" and formatDuration(59_700) is "1m". No output has "60s", and the
carry reaches the hours too, so 3_599_600 is "1h". Every other value is written as before.

**Cause.** I reproduced both reports. The minutes are floored from the raw milliseconds and the rest is rounded on its
own, so a rest of 59.5 s or more becomes 60 and is never carried.

**Changes.** In ${SOURCE}, formatDuration: round to whole seconds first, and take both the minutes and the seconds
from that. The hours already come from the minutes. The comment and the README say "to the nearest second" and stay true.

**Tests.** One test in ${TEST}, through src/index.js, with the two reported values, the carry into the hour,
and 59_499, which must stay "59s".

**Left alone.** parseDuration, and progressLine, the only caller, which gets the fix for free.`;

const CHALLENGE = `It holds. The cause is reproduced and the search shows one caller. I add one point: progressLine passes fractions of
a millisecond, which rounding first handles as well. The hour case is not in the item, but it is the same defect.`;

export const HANDOFF = `1. In ${TEST}, after "rounds to the nearest second", add a test that formatDuration gives "1m" for 59_700,
   "2m" for 119_600, "1h" for 3_599_600 and "59s" for 59_499. See it fail.
2. In ${SOURCE}, formatDuration: round ms to whole seconds first, and derive minutes and seconds from that. The
   cause is that the rest is rounded after the minutes were floored.
3. ${CHECK} must pass. Leave parseDuration, src/progress.js and the README alone.`;

const NEXT_TEST = 'test("refuses what is no duration"';
const NEW_TEST = `test("carries a rounded second into the minutes and hours", () => {
  assert.equal(formatDuration(59_499), "59s");
  assert.equal(formatDuration(59_700), "1m");
  assert.equal(formatDuration(119_600), "2m");
  assert.equal(formatDuration(3_599_600), "1h");
});

`;
const DEFECT = `  const minutes = Math.floor(ms / UNITS.m);
  const seconds = Math.round((ms % UNITS.m) / UNITS.s);`;
const FIX = `  const minutes = Math.floor(Math.round(ms / UNITS.s) / 60);
  const seconds = Math.round(ms / UNITS.s) % 60;`;

const ACCOUNT = `formatDuration in ${SOURCE} now rounds to whole seconds before it splits them, so a rounded second carries into
the minutes and hours. I added a test for the two reported values, the hour and 59_499. It failed with "60s" before the
fix, and ${CHECK} passes now, 8 of 8. The docs were already right. Nothing is left undone.`;

const REVIEW = `Nothing blocks. Both parts now come from the same rounded number of seconds, so 60 cannot appear. I tried the reported
values, both sides of 59.5 s, the carry into the hour, a fraction and zero, and all are right. The new test covers the
item through the public entry, no test was weakened, and the comment and the README are still true.`;

function planner(prompt: string, heeds: boolean): Reply[] {
  const suite = unless(heeds && prompt.includes("It is being run on the code"), bash(CHECK));
  return [
    { tools: [SEARCH] },
    { tools: [read(SOURCE), read(TEST), tryOut("119600, 59700, 3599600"), ...suite] },
    { text: PLAN },
    { text: CHALLENGE },
    respond({ text: HANDOFF, notes: ["Round once, before splitting, because that also mends the carry into hours."] }),
  ];
}

/** Without a plan, the implementer has to find the files first. */
function implementer(prompt: string, last: Reply): Reply[] {
  return [
    ...(prompt.includes(HANDOFF) ? [] : [{ tools: [SEARCH] }]),
    { tools: [read(SOURCE), read(TEST)] },
    {
      tools: [edit(TEST, NEXT_TEST, NEW_TEST + NEXT_TEST), bash(`node --test --test-reporter=dot ${TEST} | head -20`)],
    },
    { tools: [edit(SOURCE, DEFECT, FIX), bash(CHECK), bash("git diff")] },
    last,
  ];
}

/** The reviewer and the judge both read the patch and the code around it, and make sure that the tests pass. */
function inspection(prompt: string, heeds: boolean): Call[] {
  const path = /^The whole change: (\/.*)/m.exec(prompt)?.[1];
  return [
    ...unless(heeds && prompt.includes("\ndiff --git "), path ? read(path) : bash("git diff main HEAD")),
    read(SOURCE),
    ...unless(heeds && prompt.includes("passed on this exact tree"), bash(CHECK)),
  ];
}

function reviewer(prompt: string, heeds: boolean): Reply[] {
  const look = { tools: [...inspection(prompt, heeds), tryOut("119600, 59700, 59499, 59500, 3599500, 1499.9, 0")] };
  if (prompt.includes("This is your only turn")) return [look, respond({ text: REVIEW, verdict: "SHIP" })];
  return [look, { text: REVIEW }, { text: "It holds: I ran each case that I named.", ...respond("SHIP") }];
}

/** All the replies of the session that starts with `prompt`. An agent that `heeds` it repeats nothing that it was given. */
export function repliesTo(prompt: string, heeds: boolean): Reply[] {
  const has = (section: string): boolean => prompt.includes(`\n## ${section}\n`);
  if (has("items")) {
    const items = PACKAGES.map((name) => ({
      name,
      verdict: "quick",
      reason: "Two lines in formatDuration, and a test.",
    }));
    return [{ tools: [bash("git grep -n 'function formatDuration'")] }, respond({ items })];
  }
  if (!has("item")) return implementer(prompt, { text: ACCOUNT });
  if (has("head"))
    return [{ tools: inspection(prompt, heeds) }, respond({ answers: Array(8).fill("PASS"), findings: [] })];
  if (has("change")) return reviewer(prompt, heeds);
  if (!has("plan")) return planner(prompt, heeds);
  return implementer(
    prompt,
    respond({ text: ACCOUNT, notes: ["The new test failed before the fix and passes after it."] }),
  );
}
