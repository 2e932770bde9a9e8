import { onTestFinished } from "vitest";
import { until } from "../../../../test/support/processes.ts";
import { tempDir } from "../../../../test/support/temp.ts";
import { resumeRun, showRun, startRun } from "../../src/index.ts";
import { scriptedModel, testClock } from "../../src/testing/index.ts";

/** Starts a script on the disk with a clock that stands still, and gives a handle as soon as the run exists. */
export async function begin(source, { files, name = "night.js", replies = () => "ok", ...options } = {}) {
  const cwd = tempDir({ [name]: source, ...files });
  const runsDir = tempDir();
  const clock = options.clock ?? testClock();
  const events = [];
  let controller = new AbortController();
  function shared() {
    controller = new AbortController();
    const onEvent = (event) => void events.push(event);
    return { runsDir, clock, onEvent, scriptedModel: scriptedModel(replies), signal: controller.signal };
  }
  const done = startRun(name, { cwd, ...shared(), ...options });
  onTestFinished(() => controller.abort());
  const { runId } = await Promise.race([done, until(() => events[0])]);
  const all = (type) => events.filter((event) => event.type === type);
  return {
    cwd,
    runId,
    runsDir,
    clock,
    done,
    all,
    /** Waits for the nth event of a type, from 1. */
    event: (type, nth = 1) => until(() => all(type)[nth - 1]),
    abort: (reason) => controller.abort(reason),
    resume: (more) => resumeRun(runId, { ...shared(), ...more }),
    show: () => showRun(runId, { runsDir }),
  };
}

/** A command line that ends once the file `go` exists. */
export const GATE = "until [ -e go ]; do sleep 0.02; done";
export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
