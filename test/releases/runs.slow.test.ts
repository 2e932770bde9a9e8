import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { textIn } from "../../packages/cli/test/report/text.ts";
import { releases, restoreRun } from "../fixtures/restore.ts";
import { cli } from "../support/cli.ts";
import { startModelServer } from "../support/model-server.ts";
import { shipHandler, shipTurn } from "../support/ship-script.ts";
import { git, tempDir } from "../support/temp.ts";

const jsonLines = (text) => text.trim().split("\n").map(JSON.parse);
const callsOf = (page) => page.match(/id="call-\d+"/g);

describe.each(releases())("a run of the release %s", (_, release) => {
  /** Restores a run, and checks that today's command says all that the release said of it. */
  async function opened(name, handler = shipHandler()) {
    const server = await startModelServer(handler);
    onTestFinished(() => server.close());
    const user = cli(tempDir(), { server });
    const { runId, branch, shown } = restoreRun(join(release, "runs", name), user);
    const page = join(tempDir(), "run.html");
    const commands = [["list"], ["show", runId, "--json"], ["log", runId, "--json"], ["show", runId, "--html", page]];
    const [list, show, log] = await Promise.all(commands.map((args) => user.run(args)));
    const then = shown();
    expect(list.stdout).toBe(then.list);
    expect(show.json).toMatchObject(JSON.parse(then.show));
    expect(jsonLines(log.stdout)).toMatchObject(jsonLines(then.log));
    const report = readFileSync(page, "utf8");
    const cost = (page) => textIn(page, "cost").replace("The child runs' share", "The child runs together");
    expect(cost(report)).toBe(cost(then.report));
    const verdicts = (page) => textIn(page, "rounds").match(/Round \d( FIX| SHIP| check failed)?|Judge score \S+/g);
    expect(verdicts(report)).toEqual(verdicts(then.report));
    expect(callsOf(report)).toEqual(callsOf(then.report));

    /** `steps` are those of the requests that this resume made. */
    async function resume(...flags) {
      const before = server.requests.length;
      const { code, stderr, stdout } = await user.run(["resume", runId, "--json", ...flags]);
      if (code === 2 || !stdout.includes("{")) throw new Error(stderr);
      const json = JSON.parse(stdout.slice(stdout.indexOf("{")));
      const requests = server.requests.slice(before);
      return { code, stderr, json, requests, steps: requests.map(({ userTexts }) => shipTurn(userTexts).step) };
    }
    const flat = (calls) => calls.flatMap((call) => [call, ...flat(call.calls ?? [])]);
    const lastTurn = (label) => String(flat(show.json.calls).findLast((c) => c.kind === "ask" && c.label === label).id);
    const commits = (format) => git(user.cwd, "log", `--format=${format}`, `main..${branch}`);
    const files = () => git(user.cwd, "diff", "--name-only", "main", branch).split("\n");
    return { report, resume, lastTurn, commits, files };
  }

  test("a ship that was killed in its check runs that check again, without what it left", async () => {
    const { report, resume, lastTurn, commits, files } = await opened("ship-killed-in-check");
    expect(textIn(report, "rounds")).toMatch(/check failed.*expected a later round.*\+ round 1/);
    expect(await resume()).toMatchObject({ code: 0, steps: ["review", "verdict", "judge"] });
    expect(commits("%s%n%(trailers)")).toBe("Add a greeting\nRounds: 2\nJudge: 1.00\nChecked: sh check.sh");
    expect(files()).toEqual(["add-a-greeting.txt"]);

    const steps = ["implement", "implement", "review", "verdict", "judge"];
    expect(await resume("--from", lastTurn("implementer"))).toMatchObject({ code: 0, steps });
    expect(commits("%s")).toBe("Add a greeting");
  });

  test("a finished ship gives its outcome again, and can be judged anew or reloaded", async () => {
    const { resume, lastTurn, commits } = await opened("ship-finished");
    const shipped = commits("%H");
    expect(await resume()).toMatchObject({ code: 0, steps: [], json: { result: { status: "shipped" } } });
    expect(commits("%H %(trailers:key=Judge)")).toBe(`${shipped} Judge: 0.83`);

    expect(await resume("--from", lastTurn("judge"))).toMatchObject({ code: 0, steps: ["judge"] });
    const message = "Add a greeting\nRounds: 2\nJudge: 1.00\nChecked: test -s add-a-greeting.txt";
    expect(commits("%s%n%(trailers)")).toBe(message);
    expect(await resume("--reload")).toMatchObject({ code: 0, json: { result: { status: "shipped" } } });
    expect(commits("%s%n%(trailers)")).toContain(message);
  });

  test("a stopped ship stays stopped, and goes on in the reviewer's conversation with more rounds", async () => {
    const { report, resume, commits } = await opened("ship-stopped");
    expect(textIn(report, "verdict")).toContain("The review.");
    expect(await resume()).toMatchObject({ code: 1, steps: [], json: { result: { status: "stopped" } } });
    const steps = ["fix handoff", "implement", "implement", "review", "verdict", "judge"];
    expect(await resume("--rounds", "2")).toMatchObject({ code: 0, steps });
    expect(commits("%s%n%(trailers)")).toBe("Add a greeting\nRounds: 2\nJudge: 1.00");
  });

  test("a killed campaign goes on in the middle of its second item", async () => {
    const { resume, lastTurn, commits, files } = await opened("campaign-killed");
    expect(await resume()).toMatchObject({ code: 0, steps: ["implement", "review", "verdict", "judge", "requeue"] });
    expect([commits("%s"), files()]).toEqual(["Second\nFirst", ["first.txt", "second.txt"]]);

    const steps = ["implement", "implement", "review", "verdict", "judge", "requeue"];
    expect(await resume("--from", lastTurn("implementer"))).toMatchObject({ code: 0, steps });
    expect(commits("%s")).toBe("Second\nFirst");
  });

  test("a typed run that waits takes its answer, and asks again after a redo", async () => {
    const { resume, lastTurn } = await opened("typed-waiting", { text: "Goodbye" });
    const answered = await resume("--answer", "blue");
    expect(answered).toMatchObject({ code: 0, requests: [], json: { result: "Hello in blue" } });

    expect(await resume("--from", lastTurn("draft"))).toMatchObject({ code: 3, requests: { length: 1 } });
    expect(await resume("--answer", "red")).toMatchObject({ code: 0, json: { result: "Goodbye in red" } });
  });
});
