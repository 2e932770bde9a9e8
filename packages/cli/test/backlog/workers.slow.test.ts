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
    { reason: expect.stringContaining("is used up"), next: ["resume", second, "--budget", expect.any(String)] },
    { runId: first, reason: expect.stringContaining(quick.json.result.reason), next: ["pull", first] },
  ]);
  expect((await user.run(["land", second])).stderr).toContain("is in the queue, and is failed");
  expect((await user.run(["land", first])).code).toBe(0);
  expect(git(user.cwd, "log", "-1", "--format=%(trailers)")).toContain("Backlog-Item: ");
  expect(await inbox()).toMatchObject([{ runId: second, needs: "failed" }]);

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
  expect((await user.run(["drop", items[1].runId])).code).toBe(0);
  expect((await user.run(["land", items[0].runId])).code).toBe(0);
  expect((await user.run(["inbox", "--json"])).json).toEqual([]);

  git(user.cwd, "push", "origin", "main");
  const fruitless = await enqueue("backlog", tempDir({ "b.md": "Poor" }), "--rounds=1");
  await user.run(["wait", fruitless]);
  expect((await user.run(["inbox", "--json"])).json).toMatchObject([{ needs: "stopped", next: ["pull", fruitless] }]);
}, 400_000);
