import { afterEach, expect, test, vi } from "vitest";
import { git, tempDir } from "../../../../test/support/temp.ts";
import { readLog, showRun } from "../../src/index.ts";
import { onGitHub, project } from "../merge/harness.ts";

const [TOKEN, PASSWORD] = ["dpl-7Hq2mZx9Lw4Qq8Rr5Tt", "blue-otter-71"];
const ANY = /dpl-7|blue-ott/;

afterEach(() => vi.unstubAllEnvs());

test("land keeps the secrets of the run that it lands, in a shell that never had them", async () => {
  const [p, remote] = [project(), tempDir()];
  git(remote, "init", "--quiet", "--bare");
  p.git("remote", "add", "origin", remote);
  vi.stubEnv("DEPLOY_TOKEN", TOKEN);
  // The title of a landing is cut in the middle of the token.
  const item = `Greet ${"very ".repeat(11)}${TOKEN}`;
  const shipped = await p.ship(item, { "b.txt": "b\n" }, { quick: true, args: { check: `DB_PASS=${PASSWORD} true` } });
  vi.unstubAllEnvs();
  p.commit("Move on", { "c.txt": "c\n" });

  const { runId, error } = await p.run("land", { runs: [shipped.runId], push: true });
  expect(error).toBeUndefined();
  expect(git(remote, "log", "main")).toContain("Checked: DB_PASS=[masked DB_PASS] true");
  const options = { runsDir: p.runsDir };
  expect(ANY.exec(JSON.stringify([showRun(runId, options), readLog(runId, options)]))).toBeNull();
});

test("a posted review has no secret, in its body or in a comment", async () => {
  const p = project();
  const { pullRequests } = await onGitHub(p);
  vi.stubEnv("DEPLOY_TOKEN", TOKEN);
  p.git("switch", "--quiet", "--detach");
  const headRefOid = p.commit("Theirs", { "b.txt": "b\n" });
  p.git("push", "--quiet", "origin", "HEAD:refs/pull/1/head");
  p.git("switch", "--quiet", "main");
  const url = "https://github.com/me/app/pull/1";
  const about = { title: "Add b", body: "", author: { login: "stranger" } };
  pullRequests.push({ into: "me/app", url, baseRefName: "main", headRefName: "patch", headRefOid, ...about });

  const findings = [1, 50].map((line) => ({ file: "b.txt", line, message: `It prints ${TOKEN}.` }));
  const agents = { verdict: { answer: "FIX" }, findings: { answer: { findings } } };
  const args = { target: url, comment: true, check: `DB_PASS=${PASSWORD} false` };
  await p.run("review", args, { agents, evidence: false });
  const masked = expect.stringMatching(/masked DEPLOY\\?_TOKEN/);
  expect(pullRequests[0].reviews).toMatchObject([
    { body: masked, comments: [{ body: expect.stringContaining("masked DB_PASS") }, { body: masked }] },
  ]);
  expect(ANY.exec(JSON.stringify(pullRequests[0].reviews))).toBeNull();
});

test("git.push refuses a secret that a later commit took out again", async () => {
  const script = `await sh("echo $DEPLOY_TOKEN > b; git add b; git commit -qm Add; git rm -q b; git commit -qm Mend");
return git.push("main");`;
  const [p, remote] = [project({ "push.js": script }), tempDir()];
  git(remote, "init", "--quiet", "--bare");
  p.git("remote", "add", "origin", remote);
  vi.stubEnv("DEPLOY_TOKEN", TOKEN);
  expect([(await p.run("./push.js")).code, git(remote, "branch")]).toEqual(["secret-in-commit", ""]);
});
