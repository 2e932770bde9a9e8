import { expect, test } from "vitest";
import { shipHandler } from "../../../../test/support/ship-script.ts";
import { git, tempDir } from "../../../../test/support/temp.ts";
import { team } from "../queue/pool.ts";

test("--separate --queue gives each item to the workers, with its share of the budget", async () => {
  const ship = shipHandler({ answers: { verdict: "SHIP" } });
  const approval = {
    tools: [{ name: "respond", input: { answer: { verdict: "SHIP", text: "Fine.", followUps: [] } } }],
  };
  const handler = (request) => (request.lastUserText.includes("your only turn") ? approval : ship(request));
  const { user, worker } = await team({ handler });
  const send = (files) => user.run(["backlog", tempDir(files), "--separate", "--queue", "--budget=0.08", "--json"]);
  const refused = await send({ "a.md": "First", "b.md": "---\nafter: a\n---\nSecond" });
  expect([refused.code, refused.stderr]).toEqual([1, expect.stringContaining("b comes after another item")]);

  const { items } = (await send({ "a.md": "---\nquick: true\n---\nFirst", "b.md": "Second" })).json;
  await worker({ concurrency: 2 });
  const [quick, whole] = await Promise.all(items.map(({ runId }) => user.run(["wait", runId, "--json"])));
  expect(whole.json.error).toContain("the budget of $0.04 is used up");
  expect(quick.json.result.status).toBe("shipped");

  const [first, second] = items.map(({ runId }) => runId);
  const inbox = async () => (await user.run(["inbox", "--json"])).json;
  expect(await inbox()).toMatchObject([
    { runId: first, reason: expect.stringContaining(quick.json.result.reason), next: ["pull", first] },
    { reason: expect.stringContaining("is used up"), next: ["resume", second, "--budget", expect.any(String)] },
  ]);
  for (const command of [
    ["land", first],
    ["revise", first, "More"],
  ]) {
    expect((await user.run(command)).stderr).toContain(`workflows pull ${first}`);
  }

  const { branch } = (await user.run(["pull", items[0].runId, "--json"])).json;
  git(
    user.cwd,
    "branch",
    "--force",
    branch,
    git(user.cwd, "commit-tree", "-m", "Mine", "-p", branch, `${branch}^{tree}`),
  );
  expect((await inbox())[0].standing.actions[0].command).toContain(`git merge ${branch}`);
  git(user.cwd, "branch", "--force", branch, `${branch}^`);
  expect(git(user.cwd, "log", "-1", "--format=%(trailers)", branch)).toContain("Backlog-Item: ");
  git(user.cwd, "merge", branch);
  expect(await inbox()).toMatchObject([{ runId: second, needs: "failed" }]);
  // So it is when a pull request was merged, and the branch never came here.
  git(user.cwd, "branch", "--delete", branch);
  expect(await inbox()).toMatchObject([{ runId: second }]);

  git(user.cwd, "push", "origin", "main");
  const [again] = (await send({ "b.md": "Second" })).json.items;
  await user.run(["wait", again.runId]);
  expect((await inbox()).map(({ runId }) => runId)).toEqual([again.runId]);
  expect((await send({ "a.md": "First" })).json).toMatchObject({ status: "queued", items: [] });
}, 400_000);

test("a whole backlog runs on a worker, and pull brings the item that did not land too", async () => {
  const verdict = ({ subject }) => (subject === "Poor" ? "FIX" : "SHIP");
  const { user, worker, enqueue } = await team({ handler: shipHandler({ answers: { verdict } }) });
  const runId = await enqueue("backlog", tempDir({ "a.md": "Good", "b.md": "Poor" }), "--rounds=1");
  await worker();
  const { branch, items } = (await user.run(["wait", runId, "--json"])).json.result;
  expect(items).toMatchObject([{ status: "landed" }, { status: "stopped" }]);

  expect((await user.run(["pull", runId, "--json"])).json).toMatchObject({ branch, others: [items[1].branch] });
  git(user.cwd, "merge", branch);
  expect((await user.run(["inbox", "--json"])).json).toEqual([]);

  git(user.cwd, "push", "origin", "main");
  const fruitless = await enqueue("backlog", tempDir({ "b.md": "Poor" }), "--rounds=1");
  await user.run(["wait", fruitless]);
  expect((await user.run(["inbox", "--json"])).json).toMatchObject([{ needs: "stopped", next: ["pull", fruitless] }]);
}, 400_000);
