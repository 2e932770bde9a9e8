import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { cli } from "../../../../test/support/cli.ts";
import { startGitHub } from "../../../../test/support/github-server.ts";
import { startModelServer } from "../../../../test/support/model-server.ts";
import { shipHandler } from "../../../../test/support/ship-script.ts";
import { git, tempDir, tempRepo } from "../../../../test/support/temp.ts";

const night = (title) => ({ title, labels: ["night"] });
const ISSUES = { 1: night("One"), 2: { title: "Unlabelled" }, 3: night("Three"), 4: night("Unclear") };

async function setUp() {
  const files = ({ subject }) => (subject === "Unclear" ? {} : { [`${subject}.txt`]: "done\n" });
  const implement = ({ subject }) => (subject === "Unclear" ? { text: "This?\n\nOr that?", notes: [] } : undefined);
  const server = await startModelServer(shipHandler({ answers: { verdict: "SHIP", implement }, files }));
  const github = await startGitHub();
  onTestFinished(() => Promise.all([server.close(), github.close()]));
  const cwd = tempRepo();
  git(cwd, "push", github.repository("me/app", { issues: ISSUES }), "main");
  git(cwd, "remote", "add", "origin", "git@github.com:me/app.git");
  return { server, github, user: cli(cwd, { server, env: github.env }) };
}

test("labelled issues become one pull request, through a kill in the middle of a landing", async () => {
  const { server, github, user } = await setUp();
  const gate = join(tempDir(), "gate");
  // Only the second landing has both files.
  const check = `if [ -f One.txt -a -f Three.txt -a ! -f "${gate}" ]; then touch "${gate}"; sleep 100; fi`;
  const started = user.start(["backlog", "--issues", "night", "--pr", "--no-evidence", "--check", check]);
  await vi.waitUntil(() => existsSync(gate) || started.child.exitCode !== null, { timeout: 200_000, interval: 50 });
  started.child.kill("SIGKILL");
  const { runId, stderr } = await started.done;
  const commits = () => git(user.cwd, "log", "--format=%s", `main..backlog/${runId}`).split("\n").sort();
  expect(existsSync(gate), stderr).toBe(true);
  expect(commits()).toHaveLength(1);

  const { code, lines } = await user.run(["resume", runId]);
  expect([code, commits()]).toEqual([1, ["One", "Three"]]);
  expect(lines[1]).toBe(`partial night: 2 on the branch, 1 blocked, in backlog/${runId}`);
  expect(lines.slice(2, 6).join("\n")).toMatch(
    /^STATUS +SCORE +COST +RUN +ITEM\non branch +1.00 +\$0.\d\d +\w{8} +issue-1\n/,
  );
  expect(server.requests).toHaveLength(8 + 8 + 4);
  expect(github.pullRequests).toMatchObject([
    { isDraft: false, body: expect.stringContaining("Closes #1, closes #3\n") },
  ]);
  expect(github.pullRequests[0].body).toContain("- Item issue-4: Unclear (blocked: ");

  const { json: entries } = await user.run(["inbox", "--json"]);
  expect(entries).toMatchObject([
    { needs: "stopped", title: "Unclear" },
    ...Array(2).fill({ needs: "ready", parent: { runId } }),
    { needs: "ready", command: `workflows land ${runId}`, pr: github.pullRequests[0].url, score: 1 },
  ]);
  expect((await user.run(["land", runId])).code).toBe(0);
  expect((await user.run(["inbox"])).stdout).toMatch(
    /^Questions\n\S+ blocked Unclear .*\n.*This\?\n {2}Or that\?\n {2}next: workflows revise \S+ '<request>'\n\n$/,
  );
}, 400_000);

test("--separate --pr opens a pull request for each item, on the branch of the one that it comes after", async () => {
  const { github, user } = await setUp();
  const after = (names, text) => `---\nafter: [${names}]\n---\n${text}`;
  const folder = tempDir({ "a.md": after("c", "Upper"), "b.md": after("c, a", "Top"), "c.md": "Lower" });
  const { code, json, stderr } = await user.run(["backlog", folder, "--separate", "--pr", "--json"]);

  const [upper, top, lower] = json.result.items;
  expect(code, stderr).toBe(0);
  expect(github.pullRequests).toMatchObject([
    { title: "Lower", headRefName: lower.branch, baseRefName: "main", url: lower.pr },
    { title: "Upper", headRefName: upper.branch, baseRefName: lower.branch, url: upper.pr },
    { title: "Top", headRefName: top.branch, baseRefName: upper.branch, url: top.pr },
  ]);
  const [{ branches }] = (await user.run(["list", "--json"])).json;
  expect(branches).toEqual([upper, top, lower].map(({ name, branch, pr }) => ({ name, branch, pr, score: 1 })));
}, 400_000);
