import type { Json } from "../base/json.ts";
import type { CallSpec } from "../engine/call.ts";
import type { Scope } from "../engine/scope.ts";
import { readEarlierRun } from "../workspace/earlier-run.ts";
import { requireText } from "./arguments.ts";
import { gitOptions } from "./git/checkout.ts";

export function readRunCall(scope: Scope, given: Json | undefined): CallSpec {
  const id = requireText(given, "the id for readRun");
  return {
    kind: "readRun",
    label: id,
    args: { id },
    run: async (_call, signal) =>
      (await readEarlierRun(scope.execution.host.runsDir, id, gitOptions(scope, signal))).run as unknown as Json,
  };
}
