import { isObject, type Json, type JsonObject } from "../../base/json.ts";
import type { ScriptGit } from "../../base/script-api/git.ts";
import { oneLine } from "../../base/text.ts";
import type { CallSpec } from "../../engine/call.ts";
import type { Scope } from "../../engine/scope.ts";
import { badCall, readOptions } from "../arguments.ts";
import { CHECK } from "./check.ts";
import { FOLLOWING } from "./following.ts";
import { type Operation, TYPES } from "./operation.ts";
import { OPERATIONS } from "./operations.ts";
import { PROOF } from "./proof.ts";
import { PULL_REQUESTS } from "./pull-requests.ts";
import { rescue } from "./rescue.ts";
import { TICK } from "./tick.ts";
import { VERSIONS } from "./versions.ts";

const ALL: Record<keyof ScriptGit, Operation> = {
  ...OPERATIONS,
  ...PULL_REQUESTS,
  ...FOLLOWING,
  ...PROOF,
  check: CHECK,
  tick: TICK,
  versions: VERSIONS,
};
const TYPE_OF = new Map<string, string>(
  Object.entries(TYPES).flatMap(([type, names]) => names.map((name) => [name, type])),
);

export const GIT_METHODS: readonly string[] = Object.keys(ALL);

/** Where the test kit puts what answers in the place of Git. */
export class GitStandIn {
  answer?: (method: string, given: JsonObject) => unknown;
}

/** A call of a method of `git`. Its identity is the method and its options, whichever commands carry it out. */
export function gitCall(scope: Scope, [method, first, second]: Json[]): CallSpec {
  const name = `git.${method}`;
  const operation = ALL[method as keyof ScriptGit];
  const { needs = [], may = [], incidental = [] } = operation;
  if (operation.first && second != null && !isObject(second)) throw badCall(`the options of ${name} must be an object`);
  const options = operation.first ? { ...(second as JsonObject), [operation.first]: first ?? null } : first;
  const required = [operation.first ?? [], needs].flat();
  const types = ["run", "cwd", "branch", ...required, ...may, ...incidental].map((one) => [
    one,
    TYPE_OF.get(one) ?? "string",
  ]);
  const given = readOptions<JsonObject>(name, options, Object.fromEntries(types));
  const missing = required.find((option) => given[option] === undefined);
  if (missing) throw badCall(`${name} needs ${missing === operation.first ? "a" : "the option"} ${missing}`);

  const meaning = Object.entries(given).filter(([option]) => !incidental.includes(option));
  const { execution, workspace } = scope;
  const isCheck = operation === ALL.check;
  return {
    kind: isCheck ? "check" : "git",
    label: isCheck ? oneLine(`${given.fresh ? "fresh checkout: " : ""}${given.command}`, 80) : String(method),
    args: { method: method as string, ...given },
    identity: [method as string, meaning.sort(([a], [b]) => (a < b ? -1 : 1))],
    isOurs: { repository: workspace.worktree?.repository },
    async run(call, signal) {
      const { answer } = execution.service(GitStandIn);
      async function perform(): Promise<unknown> {
        if (answer) return answer(method as string, given);
        if (operation.resetsTo && !given.fresh) await rescue(scope, given, given[operation.resetsTo], signal);
        return operation.run(given as never, { scope, call, signal });
      }
      try {
        if (operation.isLong) return ((await perform()) ?? null) as Json;
        return ((await execution.commandSlots.use(signal, perform, () => execution.journal.run(call))) ?? null) as Json;
      } finally {
        if (operation.writes) workspace.touch();
      }
    },
  };
}
