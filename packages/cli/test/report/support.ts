import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { tempDir } from "../../../../test/support/temp.ts";
import { startRun } from "../../../core/src/index.ts";
import { scriptedModel } from "../../../core/src/testing/index.ts";
import { writeReport } from "../../src/report/views/write-report.ts";

export function runSource(source, replies = {}, options = {}) {
  const cwd = tempDir({ "sample.js": source });
  return startRun("./sample.js", { cwd, scriptedModel: scriptedModel(replies), ...options });
}

export function reportFile({ runId }, options) {
  return writeReport(runId, join(tempDir(), "report.html"), options);
}

export async function reportUrl(outcome) {
  return pathToFileURL(await reportFile(outcome)).href;
}
