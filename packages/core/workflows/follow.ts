import { type EarlierRun, follow } from "workflows:stages";

export const meta = {
  description: "Revise pull requests for their comments, failed checks and conflicts, until they are merged or closed.",
  args: {
    runs: { type: "runs", label: "run-id", required: true, description: "The runs whose pull requests to follow" },
    every: { type: "string", label: "duration", default: "2m", description: "How often to look" },
    revisions: { type: "number", default: 5, description: "The most revisions, for each pull request" },
  },
  exit: { stopped: 1 },
};

export default async function () {
  if (!args.runs?.[0]?.asked) throw new Error("follow cannot be a child run; start it with workflows follow");
  const options = { everyMs: args.every, revisions: args.revisions };
  const pullRequests = await Promise.all((args.runs as EarlierRun[]).map((run) => follow(run, options)));

  const [status = "merged"] = ["stopped", "closed"].filter((one) => pullRequests.some((pr) => pr.status === one));
  return {
    status,
    reason: pullRequests.flatMap((pr) => (pr.status === status ? pr.reason : [])).join("\n"),
    pullRequests,
    report: pullRequests.map(
      ({ status, url, revisions, cost }) =>
        `${status} ${url} after ${revisions} revision${revisions === 1 ? "" : "s"}, for $${cost.toFixed(2)}`,
    ),
  };
}
