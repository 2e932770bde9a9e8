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

  const { branch } = (await user.run(["pull", items[0].runId, "--json"])).json;
  expect(git(user.cwd, "log", "-1", "--format=%(trailers)", branch)).toContain("Backlog-Item: ");
  git(user.cwd, "merge", branch);
  expect((await user.run(["inbox", "--json"])).json).toMatchObject([{ runId: items[1].runId, needs: "failed" }]);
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
}, 400_000);
