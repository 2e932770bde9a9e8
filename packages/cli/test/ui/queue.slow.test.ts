import { expect, test } from "vitest";
import { cli } from "../../../../test/support/cli.ts";
import { tempDir } from "../../../../test/support/temp.ts";
import { team } from "../queue/pool.ts";
import { textIn } from "../report/text.ts";
import { post, send, startApp } from "./support.ts";

test("a queued run is listed, shown, stopped and resumed, and the queue's URL is in no page", async () => {
  const { user, enqueue, url } = await team({ files: { "asks.js": 'return await input("Which?");' } });
  const runId = await enqueue("./asks.js");
  const app = await startApp(user);
  const read = async (path) => {
    const { text } = await send(app.at(path));
    expect(text).not.toContain(url);
    return textIn(text);
  };
  expect(await read("/")).toMatch(/queued asks .*in the queue/);
  expect(await read(`/runs/${runId}`)).toContain("It waits for a worker");
  expect(await post(app, `/runs/${runId}/stop`)).toMatchObject({ status: 200 });
  expect(await read(`/runs/${runId}`)).toMatch(/interrupted.*Resume/);
  expect(await post(app, `/runs/${runId}/resume`)).toMatchObject({ status: 200 });
  expect(await read(`/runs/${runId}`)).toContain("It waits for a worker");

  const lost = await startApp(cli(tempDir(), { env: { WORKFLOWS_QUEUE: "no address" } }));
  expect(textIn((await send(lost.url)).text)).toMatch(/Queued runs are not listed.*No runs yet/);
});
