import { expect, onTestFinished, test, vi } from "vitest";
import { startGitHub } from "../../../../test/support/github-server.ts";
import { git, tempDir } from "../../../../test/support/temp.ts";
import { setUp } from "./harness.ts";

const until = (condition) => vi.waitUntil(condition, { timeout: 100_000, interval: 20 });

async function onGitHub(options) {
  const github = await startGitHub();
  onTestFinished(() => github.close());
  const user = await setUp({ env: github.env, ...options });
  git(user.cwd, "remote", "add", "origin", "git@github.com:me/app.git");
  git(user.cwd, "push", github.repository("me/app", { permissions: { ann: "write" } }), "main");
  return { github, user };
}

test("a follower that is killed in a revision, and between a reply and its answer, pays and replies once", async () => {
  let [running, turns] = [undefined, 0];
  const kill = () => void running.child.kill("SIGKILL");
  const files = () => ({ "greet.txt": `turn ${++turns}` });
  let isArmed = false;
  function intercept({ step }) {
    if (!isArmed || step !== "review") return undefined;
    isArmed = false;
    kill();
    return { hang: true };
  }
  const { github, user } = await onGitHub({ script: { answers: { verdict: "SHIP" }, files }, intercept });
  const { runId } = await user.run(["ship", "Greet", "--pr", "--no-evidence"]);
  const implementing = () => user.steps().filter((step) => step === "implement").length;
  const [[pr], once] = [github.pullRequests, implementing()];
  const comments = [{ id: "c1", body: "Greet twice", author: { login: "ann" } }];
  Object.assign(pr, { threads: [{ id: "t1", path: "greet.txt", line: 1, comments }], onReply: kill });

  isArmed = true;
  running = user.start(["follow", runId, "--every", "50ms"]);
  const follower = (await running.done).runId;
  running = user.start(["resume", follower]);
  await running.done;
  expect(comments).toHaveLength(2);

  const seen = github.requests.length;
  running = user.start(["resume", follower]);
  await until(() => github.requests.length > seen + 6);
  github.merge(pr);
  const { code, lines } = await running.done;
  expect([code, comments.length, implementing()]).toEqual([0, 2, 2 * once]);
  expect(lines.at(-1)).toMatch(/^merged \S+ after 1 revision, for \$0\.\d\d$/);
});

test("with --separate, an item's pull request opens while another is at work, and --follow takes up both", async () => {
  const files = ({ subject }) => ({ [`${subject}.txt`]: "done\n" });
  const intercept = ({ subject }) =>
    subject === "Slow" && github.pullRequests.length === 0
      ? async () => (await until(() => github.pullRequests[0])) && { status: 529, headers: { "retry-after-ms": "1" } }
      : undefined;
  const { github, user } = await onGitHub({ script: { answers: { verdict: "SHIP" }, files }, intercept });
  const folder = tempDir({ "a.md": "Slow", "b.md": "Quick" });
  const running = user.start(["backlog", folder, "--separate", "--pr", "--follow", "--no-evidence"]);
  await until(() => github.pullRequests[0]);
  github.merge(github.pullRequests[0], { squash: true });
  await until(() => github.pullRequests[1]);
  github.pullRequests[1].state = "CLOSED";

  const { code, stdout } = await running.done;
  expect([code, github.pullRequests.map(({ title }) => title)]).toEqual([0, ["Quick", "Slow"]]);
  expect(stdout).toMatch(/pull\/1 for b\n(.*\n)*run \S+\nclosed \S+pull\/2 .*\nmerged \S+pull\/1 /);
});
