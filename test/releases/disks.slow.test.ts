import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { textIn } from "../../packages/cli/test/report/text.ts";
import { releases, restoreDisk } from "../fixtures/restore.ts";
import { DISKS, oneRound } from "../fixtures/save/disks.ts";
import { cli } from "../support/cli.ts";
import { startModelServer } from "../support/model-server.ts";
import { shipTurn } from "../support/ship-script.ts";
import { git, tempDir } from "../support/temp.ts";

const withDisks = releases().filter(([, release]) => existsSync(join(release, "disks")));

describe.each(withDisks)("the work of the release %s", (_, release) => {
  /** Restores it, and checks that today's command says all that the release said of it. */
  async function opened(name) {
    const server = await startModelServer(DISKS[name].handler ?? oneRound());
    onTestFinished(() => server.close());
    const user = cli(tempDir(), { server });
    const { shown, ...runIds } = restoreDisk(join(release, "disks", name), user);
    const { list, ...shows } = shown();
    expect((await user.run(["list"])).stdout).toBe(list);
    for (const [run, json] of Object.entries(shows)) {
      expect((await user.run(["show", runIds[run], "--json"])).json).toMatchObject(JSON.parse(json));
    }

    async function run(...args) {
      const before = server.requests.length;
      const { code, stderr, json } = await user.run([...args, "--json"]);
      const steps = server.requests.slice(before).map(({ userTexts }) => shipTurn(userTexts).step);
      return { code, stderr, json, steps };
    }
    async function report(runId) {
      const page = join(tempDir(), "run.html");
      await user.run(["show", runId, "--html", page]);
      return readFileSync(page, "utf8");
    }
    return { ...runIds, run, report, git: (...args) => git(user.cwd, ...args) };
  }

  test("a backlog that was killed in a landing finishes it for nothing, and then lands", async () => {
    const { backlog, run, git } = await opened("backlog-killed-in-landing");

    expect(await run("resume", backlog)).toMatchObject({ code: 0, steps: [], json: { result: { status: "done" } } });
    expect(await run("land", backlog)).toMatchObject({ code: 0, steps: [] });
    expect(git("log", "--format=%s", "main").split("\n").sort()).toEqual(["First", "Second", "Start"]);
  });

  test("a finished backlog gives its outcome again, and its blocked item is answered and lands", async () => {
    const { backlog, run, report, git } = await opened("backlog-with-blocked-item");

    const { code, steps, json } = await run("resume", backlog);
    const { items } = json.result;
    expect([code, steps, items.map(({ status }) => status)]).toEqual([1, [], ["landed", "blocked", "skipped"]]);
    expect(textIn(await report(backlog), "items")).toMatch(/First.*Vague.*Third/);

    expect(await run("revise", items[1].runId, "Write vague.txt")).toMatchObject({ code: 0 });
    expect(await run("land", backlog, items[1].runId)).toMatchObject({ code: 0, steps: [] });
    expect(git("log", "--format=%s", "main")).toBe("Vague\nFirst\nStart");
  });

  test("a revised ship is revised again with both requests, and lands as one commit", async () => {
    const { ship, revision, run, report, git } = await opened("ship-revised");
    expect(textIn(await report(revision), "rounds")).toContain("+ First revised");

    const again = await run("revise", ship, "Say it louder");
    expect(again).toMatchObject({ code: 1, json: { result: { status: "blocked", revises: revision } } });
    expect(await run("land", ship)).toMatchObject({ code: 0, steps: [] });
    expect(git("log", "-1", "--format=%B", "main")).toMatch(/^First\n.*Say more.*Checked: sh check.sh/s);
    expect(git("show", "main:first.txt")).toBe("First revised");
  });

  test("a landing that was killed in its check goes on", async () => {
    const { land, run, git } = await opened("land-killed");

    expect(await run("resume", land)).toMatchObject({ code: 0, steps: [], json: { result: { status: "landed" } } });
    expect(git("log", "--format=%s", "main")).toBe("First\nSecond\nStart");
    expect([git("status", "--porcelain"), git("branch", "--format=%(refname:short)")]).toEqual(["", "main"]);
  });

  test("a confined ship that was killed in a turn goes on there", async () => {
    const { ship, run, git } = await opened("ship-confined-killed");

    expect(await run("resume", ship)).toMatchObject({ code: 0, steps: ["implement", "review", "verdict", "judge"] });
    expect([git("log", "--format=%s", `main..ship/${ship}`), git("show", `ship/${ship}:first.txt`)]).toEqual([
      "First",
      "round 2",
    ]);
  });
});
