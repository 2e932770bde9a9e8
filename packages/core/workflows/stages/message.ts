import { MESSAGE, MESSAGE_RULE } from "./answers.ts";
import { describeChange } from "./change.ts";
import { paragraphs } from "./text.ts";
import { caution, refresh, type Work } from "./work.ts";

interface Draft {
  subject: string;
  body: string;
  /** The body as an agent wrote it. */
  summary?: string;
  trailers: Record<string, string>;
}
const REWRITES = 3;
/** The longest line that commitlint's usual rules allow. */
const LINE_CHARS = 100;
const SIGN_OFF = /\bsign(ed)?.?off\b|\bDCO\b/i;

/** Makes the final commit with a message that the repository's hooks accept. */
export async function squashWithMessage(
  work: Work,
  { base, head, findings, trailers }: { base: string; head: string; findings: string[]; trailers: Draft["trailers"] },
): Promise<{ commit: string; tree: string; subject: string; summary?: string }> {
  const { subject = work.subject, body = work.item } = work.reopened?.squash ?? {};
  const fromItem: Draft = { subject, body: paragraphs(body.trim(), findings.join("\n")), trailers };
  const write = (rejection?: string): ReturnType<typeof ask> => ask(work, { item: body, base, head, rejection });
  const written = work.settings.message === "repo" && (await write());
  const withFindings = (draft: { subject: string; body: string }): Omit<Draft, "trailers"> & { summary: string } => ({
    ...{ ...draft, summary: draft.body },
    body: paragraphs(draft.body.trim(), findings.map((one) => wrapped(one)).join("\n")),
  });
  const first = written ? { ...withFindings(written), trailers } : fromItem;
  let drafts = [first];
  let last = first;

  for (let rewrites = 0; ; ) {
    const { title, signoff } = work.settings;
    const draft = drafts.shift() as Draft;
    const { summary, ...parts } = draft;
    const message = { ...parts, subject: title ?? draft.subject, signoff };
    const made = await git.squash({ base, head, ...message, ...work.where });
    await refresh(work);
    const asAsked = title === work.settings.title && signoff === work.settings.signoff;
    if (asAsked && "commit" in made)
      return { ...made, subject: message.subject, summary: draft === fromItem ? work.reply : summary };
    if (!asAsked) drafts = [...new Set([first, last])];
    if (drafts.length > 0 || "commit" in made) continue;

    // Only the user can sign off.
    const unsigned = !signoff && wantsSignOff(made.rejected, message);
    const rejection = `A hook rejected this message:\n\n${paragraphs(message.subject, message.body.slice(0, 2000))}\n\nIt said:\n\n${made.rejected}`;
    const again = !unsigned && rewrites++ < REWRITES && (await write(rejection));
    if (again) last = { ...withFindings(again), trailers: folded(trailers) };
    else {
      const remedy = unsigned
        ? "resume with --signoff to add your Signed-off-by line"
        : "resume with --title <subject> to set the subject yourself, or with --signoff if the hook wants that";
      const remedies = unsigned ? [{ purpose: "add your Signed-off-by line", flags: { signoff: true } }] : undefined;
      await hold(`git commit failed: ${made.rejected}\n${remedy}`, { code: "command-failed", remedies });
      await refresh(work);
    }
    drafts = again ? [last] : [...new Set([first, last])];
  }
}

async function ask(
  work: Work,
  { item, base, head, rejection }: { item: string; base: string; head: string; rejection?: string },
): Promise<{ subject: string; body: string } | undefined> {
  phase("message");
  const { reply } = work;
  const change = paragraphs(
    `The whole change:\n\n${await describeChange(base, head)}`,
    reply && `The implementer's last account of it:\n\n${reply}`,
  );
  const recent = await git.log({ to: base, max: 12 });
  const examples = recent
    .map(({ subject, body }) => `<commit>\n${paragraphs(subject, body.slice(0, 500))}\n</commit>`)
    .join("\n");
  const prompt = paragraphs(prompts.message({ item, change, examples, rejection }), MESSAGE_RULE);
  try {
    const { subject, body } = await agent(prompt, {
      as: "planner",
      schema: MESSAGE,
      label: "message",
      endProcesses: true,
    });
    return { subject, body: body.replace(/^Signed-off-by:.*\n?/gim, "") };
  } catch (error) {
    caution(work, "message", `no commit message could be written: ${(error as Error).message}`);
    return undefined;
  }
}

/** Hooks such as commitlint quote the message, whose own words ask for nothing. */
function wantsSignOff(rejection: string, { subject, body, trailers }: Draft): boolean {
  const lines = [subject, body, ...Object.values(trailers)].join("\n").split("\n");
  const quoted = lines.filter((line) => SIGN_OFF.test(line)).sort((a, b) => b.length - a.length);
  return SIGN_OFF.test(quoted.reduce((rest, line) => rest.replaceAll(line.trim(), ""), rejection));
}

/** A line of ours may be what a hook finds too long. Git reads a folded trailer as one line. */
function folded(trailers: Draft["trailers"]): Draft["trailers"] {
  return Object.fromEntries(
    Object.entries(trailers).map(([key, value]) => [
      key,
      `${key}: ${value}`.length > LINE_CHARS ? wrapped(value) : value,
    ]),
  );
}

function wrapped(line: string): string {
  return line.replace(/(?=.{71})(.{1,70}) /g, "$1\n");
}
