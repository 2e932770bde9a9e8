import { durationText } from "../base/clock.ts";
import type { Json } from "../base/json.ts";
import type { CallSpec } from "../engine/call.ts";
import type { Scope } from "../engine/scope.ts";
import { badCall } from "./arguments.ts";

const LONGEST_MS = 366 * 24 * 3_600_000;

/** Its end is saved when it first starts, so a resume waits only for what is left. */
export function sleepCall({ execution }: Scope, ms: Json | undefined): CallSpec {
  if (typeof ms !== "number" || ms < 0 || ms > LONGEST_MS) {
    throw badCall(`sleep takes a number of milliseconds, from 0 to a year, not ${JSON.stringify(ms)?.slice(0, 80)}`);
  }
  const label = durationText(ms);
  return {
    kind: "sleep",
    label,
    args: { ms },
    async run(call, signal) {
      const [begun] = execution.journal.read("pause", { call: call.id });
      const pause = begun?.data ?? { until: Math.ceil(execution.clock.now() + ms), reason: `sleep ${label}` };
      await execution.pause(call, pause, signal);
      return null;
    },
  };
}
