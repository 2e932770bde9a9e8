import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { requestNames, team } from "../../packages/cli/test/queue/pool.ts";
import { textIn } from "../../packages/cli/test/report/text.ts";
import { releases } from "../fixtures/restore.ts";
import { tempDir } from "../support/temp.ts";

test.each(releases())("the queue of the release %s is migrated, and its runs go on", async (_, release) => {
  const { runIds, user, server, worker, pulled } = await team({ saved: join(release, "queue") });
  const { finished, waiting, handedBack } = runIds;
  const page = join(tempDir(), "run.html");
  expect((await user.run(["list"])).lines).toEqual([
    `${handedBack} ship unfinished Add a farewell`,
    `${waiting} asks unfinished asks`,
    `${finished} ship shipped Add a greeting`,
  ]);
  const [{ json: shown }] = await Promise.all([
    user.run(["show", finished, "--json"]),
    user.run(["show", finished, "--html", page]),
  ]);
  expect(textIn(readFileSync(page, "utf8"))).toMatch(/Round 1.*FIX.*\+ round 1.*Round 2.*SHIP.*Judge/);
  const judge = shown.calls.find(({ kind, label }) => kind === "ask" && label === "judge");
  expect(await user.run(["resume", finished, "--from", String(judge.id)])).toMatchObject({ code: 0 });
  expect(await user.run(["resume", waiting, "--answer", "blue"])).toMatchObject({ code: 0 });

  await worker();
  const [redone, answered, continued] = await Promise.all(
    [finished, waiting, handedBack].map((runId) => user.run(["wait", runId, "--json"])),
  );
  expect([redone.json.result.status, answered.json.result, continued.json.result.status]).toEqual([
    "shipped",
    "draft in blue",
    "shipped",
  ]);
  expect(requestNames(server)).toEqual([
    "Add a farewell: implement 2, after 1 tools",
    "Add a farewell: review 2, after 0 tools",
    "Add a farewell: verdict 2, after 0 tools",
    "Add a farewell: judge 0, after 0 tools",
    "Add a greeting: judge 0, after 0 tools",
  ]);
  const { subjects, read } = await pulled(handedBack);
  expect([subjects, read("add-a-farewell.txt")]).toEqual([["Add a farewell"], "round 2"]);
});
