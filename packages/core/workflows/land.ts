import { type Landed, land } from "workflows:stages";

export const meta = {
  description: "Replay shipped runs on their base branch, check each result, and move the branch forward.",
  args: {
    runs: { type: "runs", label: "run-id", required: true, description: "The runs to land" },
    rounds: { type: "number", default: 3, description: "The most rounds of mending, for each run" },
    check: { type: "string", label: "command", description: "Replaces each run's check" },
    force: { type: "boolean", description: "Also land a run that did not ship or is not checked" },
    push: { type: "boolean", description: "Push the base afterwards" },
  },
  worktree: true,
  exit: { stopped: 1 },
};

export default async function () {
  if (!args.start) throw new Error('land needs a worktree: use workflows land, or run("land", { runs, repo })');

  const runs: Landed[] = [];
  const report: string[] = [];
  for (const given of args.runs) {
    const { rounds, check, force, base } = args;
    const earlier = await readRun(given.asked ?? given);
    const landing = await land(earlier, { rounds, check, force, branch: base });
    const { status, subject, branch, head } = landing;
    const when = head === earlier.landed?.commit ? " (by an earlier landing)" : "";
    runs.push(landing);
    report.push(
      status === "landed" ? `landed ${subject} on ${branch}, ${head?.slice(0, 7)}${when}` : `stopped ${subject}`,
    );
  }

  const moved = new Set(runs.filter(({ status }) => status === "landed").flatMap(({ branch }) => branch ?? []));
  for (const branch of args.push ? moved : []) {
    phase("push");
    const remote = await git.push(branch).catch((error) => {
      const remedy = "if the remote is ahead, pull its commits; then resume";
      throw new Error(`the work has landed on ${branch}, but the push failed: ${error.message}\n${remedy}`);
    });
    report.push(`pushed ${branch} to ${remote}`);
  }
  await git.leave();

  const stopped = runs.filter(({ status }) => status !== "landed");
  const named = ({ subject, reason }: Landed) => (runs.length > 1 ? `${subject}: ${reason}` : reason);
  return {
    status: stopped.length > 0 ? "stopped" : "landed",
    branch: runs.findLast(({ head }) => head)?.branch ?? null,
    head: runs.findLast(({ head }) => head)?.head?.slice(0, 7),
    reason: (stopped.length > 0 ? stopped : runs).map(named).join("\n"),
    runs,
    warnings: runs.flatMap(({ warnings }) => warnings),
    followUps: runs.flatMap(({ followUps }) => followUps),
    report,
  };
}
