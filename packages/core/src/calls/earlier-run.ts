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
    async run(_call, signal) {
      const { host, journal } = scope.execution;
      const { run, all } = await readEarlierRun(host.runsDir, id, gitOptions(scope, signal));
      journal.secrets.add(all.flatMap(({ secrets }) => secrets));
      return run as unknown as Json;
    },
  };
}
