import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { cli } from "../../../../test/support/cli.ts";
import { until } from "../../../../test/support/processes.ts";
import { shipModel } from "../../../../test/support/ship-script.ts";
import { tempDir, tempRepo } from "../../../../test/support/temp.ts";
import { readLog, showRun, startRun } from "../../../core/src/index.ts";
import { project, terminal } from "../overnight/support.ts";
import { reportFile } from "../report/support.ts";
import { post, send, startApp } from "./support.ts";

test("only a request with the token, our host and our origin gets or changes anything", async () => {
  const user = project();
  const { cwd, runsDir } = user;
  const { runId } = await startRun("asks", { cwd, runsDir });
  const app = await startApp(user);
  const run = `/runs/${runId}`;
  const home = await send(app.url);
  expect(home.text).toContain("Which colour?");
  expect(home.headers["content-security-policy"]).toMatch(/^default-src 'none';.*frame-ancestors 'none'$/);
  expect(home.headers["content-security-policy"]).not.toContain("unsafe");
  expect(home.headers["set-cookie"]).toBeUndefined();
  if (existsSync("/proc/net/tcp")) {
    const hex = Number(app.port).toString(16).toUpperCase().padStart(4, "0");
    expect(readFileSync("/proc/net/tcp", "utf8")).toContain(`0100007F:${hex} 00000000:0000 0A`);
  }

  const refused = async (status, url, options) => {
    const { text, ...response } = await send(url, options);
    expect(response.status, `${url} ${JSON.stringify(options)}`).toBe(status);
    expect(text).not.toMatch(/Which colour|"Which/);
  };
  for (const path of ["/", "/ship", run, `${run}/slots`, "/missing"]) {
    for (const query of ["", "?token=", `?token=${"0".repeat(48)}`]) await refused(401, app.origin + path + query);
    await refused(403, app.at(path), { headers: { Host: `other.invalid:${app.port}` } });
    await refused(403, app.at(path), { headers: { Origin: "http://other.invalid" } });
  }
  const stop = app.at(`${run}/stop`);
  await refused(401, `${app.origin}${run}/stop`, { method: "POST", headers: { Origin: app.origin } });
  for (const Origin of ["null", `http://127.0.0.1:${Number(app.port) + 1}`]) {
    await refused(403, stop, { method: "POST", headers: { Origin } });
  }
  await refused(403, stop, { method: "POST" });
  await refused(404, stop);
  for (const path of ["/.workflows/workflows/asks.js", `${run}/durable.sqlite`, `/runs/..%2Fruns%2F${runId}`]) {
    await refused(404, app.at(path));
  }
  const slots = await send(
    `${app.at(`${run}/slots`)}&name=${encodeURIComponent(join(cwd, ".workflows/workflows/asks.js"))}`,
  );
  expect(JSON.parse(slots.text)[0][1]).toBe("");
  expect(showRun(runId, { runsDir }).state).toBe("waiting");

  const missing = await send(app.at("/runs/0123abcd"), { headers: { Accept: "text/html" } });
  expect(missing).toMatchObject({ status: 404, text: expect.stringContaining("go to the inbox") });
  expect(await post(app, "/ship", { item: "Go", folder: join(cwd, "none") })).toMatchObject({
    status: 400,
    text: expect.stringContaining("is no folder"),
  });
  expect((await post(app, `${run}/resume`, { budget: "--reload" })).text).toContain("--budget must be");

  const text = "--call=1 $(touch made) `x`";
  const twice = await Promise.all([1, 2].map(() => post(app, `${run}/steer`, { text })));
  expect(twice.map(({ status }) => status)).toEqual([200, 200]);
  expect(readLog(runId, { runsDir }).entries.filter(({ type }) => type === "steer")).toMatchObject([{ text }]);

  const second = await user.run(["ui", "--port", app.port]);
  expect(second).toMatchObject({ code: 1, stdout: "", stderr: expect.stringContaining("give another --port") });
  expect(await user.run(["ui", "--port", "70000"])).toMatchObject({ code: 2 });
});

test("a secret is in no page, diff or transcript, of the app or of the report", async () => {
  const secret = "d3pl0y-v4lue-9f8e7d6c5b";
  const user = cli(tempRepo({ "settings.txt": `key ${secret}\nold\n` }));
  vi.stubEnv("DEPLOY_TOKEN", secret);
  onTestFinished(() => vi.unstubAllEnvs());
  const scriptedModel = shipModel({
    files: { "settings.txt": `key ${secret}\nnew\n` },
    answers: { verdict: "FIX", review: `It prints ${secret}.` },
  });
  const { cwd, runsDir } = user;
  const outcome = await startRun("ship", { cwd, runsDir, args: { item: "Renew", rounds: 1 }, scriptedModel });
  const app = await startApp(user);
  const paths = ["/", `/runs/${outcome.runId}`, `/runs/${outcome.runId}/slots`];
  const pages = await Promise.all(paths.map(async (path) => (await send(app.at(path))).text));
  for (const page of [...pages, readFileSync(await reportFile(outcome, { runsDir }), "utf8")]) {
    expect(page).toContain("It prints [masked DEPLOY_TOKEN].");
    expect(page).not.toContain(secret);
  }
  expect(pages[1]).toContain("key [masked DEPLOY_TOKEN]");
});

test("on a terminal it opens its address, and Ctrl+C closes it", async () => {
  const bin = tempDir();
  const opener = `#!/bin/sh\nprintf %s "$1" > "$0.tmp" && mv "$0.tmp" "${bin}/opened"\n`;
  for (const name of ["xdg-open", "open"]) writeFileSync(join(bin, name), opener, { mode: 0o755 });
  const app = terminal(cli(tempDir()), ["ui"], { columns: 200, env: { PATH: `${bin}:${process.env.PATH}` } });
  await until(() => existsSync(join(bin, "opened")));
  await app.shows(readFileSync(join(bin, "opened"), "utf8"));
  app.type("\x03");
  expect((await app.done).text).toMatch(/^http:\/\/127\.0\.0\.1:/);
});
