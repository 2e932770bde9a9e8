// A trial before the first night: the project's commands, in a fresh checkout, without a model.

import { join } from "node:path";
import { describeError } from "../../base/errors.ts";
import { PACKAGE_ROOT } from "../../base/package-root.ts";
import type { RunsOptions } from "../../base/paths.ts";
import type { CheckResult } from "../../base/script-api/git.ts";
import type { CatalogOptions } from "../../catalog/folders.ts";
import { splitSetUp } from "../../catalog/init-commands.ts";
import type { Settings } from "../../journal/entries.ts";
import { deleteRun } from "../delete.ts";
import { startRun } from "../start.ts";
import type { Diagnosis } from "./diagnosis.ts";

interface Tried {
  result: CheckResult;
  /** How many files are tests by their names. */
  tests: number;
}

const SHOWN_LINES = 12;

export function adviseSplit({ install, setup }: Settings): Diagnosis[] {
  const split = setup && !install ? splitSetUp(setup) : undefined;
  const keys = Object.entries(split ?? {}).flatMap(([key, line]) => (line ? `"${key}": ${JSON.stringify(line)}` : []));
  const message = `"setup" fetches the dependencies for every checkout; to do that once, replace it with: ${keys.join(", ")}`;
  return split ? [{ name: "install", status: "warning", message }] : [];
}

/** Its install and its pass are kept for the first run. */
export async function trial(
  { install, setup, check, testFiles, evidence }: Settings,
  { cwd, runsDir, packages, signal }: CatalogOptions & RunsOptions & { signal?: AbortSignal },
): Promise<Diagnosis[]> {
  const failed = (message: string): Diagnosis[] => [{ name: "check", status: "failed", message }];
  if (!check?.trim()) return failed('the config has no "check"; add the command that runs your tests');
  const script = join(PACKAGE_ROOT, "starter/trial.js");
  const outcome = await startRun(script, { cwd, runsDir, packages, signal, notify: "", args: { check } }).catch(
    describeError,
  );
  if (!("runId" in outcome)) return failed(outcome.message);
  await deleteRun(outcome.runId, { runsDir, force: true });
  if (outcome.status !== "finished") return failed(outcome.status === "failed" ? outcome.error : "it was interrupted");

  const { result, tests } = outcome.result as unknown as Tried;
  const { code, ms, installMs, setUpMs, setUpFailed, otherCopy, copyMs = 0 } = result;
  const output = [...result.stdout.trim().split("\n").slice(-SHOWN_LINES), ...(result.refused ?? [])].join("\n");
  const step = (name: Diagnosis["name"], command = "", time = ms): Diagnosis => ({
    ...{ name, status: "ok" },
    message: `${command} passed in ${seconds(time)}`,
  });
  const before = [
    ...(installMs === undefined ? [] : [step("install", install, installMs)]),
    ...(setUpMs === undefined ? [] : [step("setup", setup, setUpMs)]),
  ];
  if (code !== 0) {
    const name = !setUpFailed ? "check" : install && installMs === undefined ? "install" : "setup";
    const how = result.timedOutAfterMs ? "timed out" : `failed with exit code ${code}`;
    const message = `${{ install, setup, check }[name]} ${how} after ${seconds(ms)}, in a fresh checkout of the base\n${output}`;
    return [...before, { name, status: "failed", message: message.trim() }];
  }

  const prepared = copyMs + (setUpMs ?? 0);
  const suites = evidence === false || testFiles ? 1 : 2;
  const hint = suites === 2 ? '; with "testFiles", the evidence runs only the tests that changed' : "";
  const time = seconds(suites * ms + (evidence === false ? 2 : testFiles ? 4 : 3) * prepared);
  const doubt =
    otherCopy ??
    (tests === 0 &&
      !result.tests?.passed.length &&
      'no tracked file has a test\'s name, so the check may test nothing; read its output, and name your tests in "tests"');
  return [
    ...before,
    {
      name: "check",
      status: "ok",
      message: `${step("check", check).message}, and ${output ? `ended with:\n${output}` : "printed nothing"}`,
    },
    ...(doubt ? [{ name: "tests", status: "warning", message: doubt } as const] : []),
    {
      name: "item",
      status: "ok",
      message: `a round that adds a test will take about ${time}, besides the model's time${hint}`,
    },
  ];
}

function seconds(ms: number): string {
  return ms < 120_000 ? `${(ms / 1000).toFixed(1)} s` : `${Math.round(ms / 60_000)} minutes`;
}
