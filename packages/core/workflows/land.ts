import { type EarlierRun, type Landed, landAll, propose } from "workflows:stages";

export const meta = {
  description: "Replay shipped runs on their base branch, check each result, and move the branch forward.",
  args: {
    runs: { type: "runs", label: "run-id", required: true, unless: "ready", description: "The runs to land" },
    ready: { type: "boolean", description: "Land every change that the inbox lists as ready" },
    rounds: { type: "number", default: 3, description: "The most rounds of mending, for each run" },
    check: { type: "string", label: "command", description: "Replaces each run's check" },
    force: { type: "boolean", description: "Also land a run that did not ship or is not checked" },
    push: { type: "boolean", description: "Land on the remote's branch as it is now, and push" },
    pr: { type: "boolean", description: "Open a pull request for each run, and move no base" },
  },
  worktree: true,
  setup: false,
  exit: { stopped: 1 },
};

export default async function () {
  if (!args.start) throw new Error('land needs a worktree: use workflows land, or run("land", { runs, repo })');
  const { rounds, check, force, push, base: branch } = args;
  const earlier: EarlierRun[] = [];
  for (const given of args.runs) earlier.push(await readRun(given.asked ?? given));
  await git.leave();

  const ending = <T extends Pick<Landed, "subject" | "reason"> & { status: string }>(runs: T[], status: string) => {
    const stopped = runs.filter((one) => one.status === "stopped");
    const named = ({ subject, reason }: T) => (runs.length > 1 ? `${subject}: ${reason}` : reason);
    return {
      status: stopped[0] ? "stopped" : status,
      reason: (stopped[0] ? stopped : runs).map(named).join("\n"),
      runs,
    };
  };
  if (args.pr) {
    const runs = [];
    for (const run of earlier) runs.push(await propose(await readRun(run.asked), { rounds, check, force, branch }));
    return {
      ...ending(runs, "proposed"),
      branch: null,
      report: runs.map(({ status, subject }) => `${status} ${subject}`),
    };
  }

  const { runs, report } = await landAll(earlier, { rounds, check, force, push, branch });
  const last = runs.findLast(({ head }) => head);
  return {
    ...ending(runs, "landed"),
    ...{ branch: last?.branch ?? null, head: last?.head?.slice(0, 7) },
    warnings: [...new Set(runs.flatMap(({ warnings }) => warnings))],
    followUps: runs.flatMap(({ followUps }) => followUps),
    report,
  };
}
