import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { describeError, WorkflowError } from "../base/errors.ts";
import { hash } from "../base/on-demand.ts";
import type { RunsOptions } from "../base/paths.ts";
import { badUsage } from "../catalog/arguments.ts";
import { readBrief } from "./brief.ts";

export interface FollowUpOptions extends RunsOptions {
  /** The folder of a backlog. */
  into: string;
  /** From 1, in the order of the brief. The default is all of them. */
  numbers?: number[];
}

/** Writes a change's follow-ups as items of a backlog. A file that is there already stays as it is. */
export async function fileFollowUps(
  id: string,
  options: FollowUpOptions,
): Promise<{ path: string; created: boolean }[]> {
  const { standing, subject, items } = await readBrief(id, options);
  const { followUps } = standing;
  const { numbers = followUps.map((_, index) => index + 1) } = options;
  if (followUps.length === 0) throw badUsage(`run ${id} has no follow-up`);
  if (numbers.some((number) => !followUps[number - 1])) throw badUsage(`give numbers from 1 to ${followUps.length}`);
  return numbers.map((number) => {
    const named = followUps[number - 1] as string;
    const item = items.find(({ name }) => named.startsWith(`${name}: `));
    const text = item ? named.slice(`${item.name}: `.length) : named;
    const words = (text.toLowerCase().match(/[\p{L}\d]{1,12}/gu) ?? []).slice(0, 5);
    const path = join(resolve(options.into), `${[...words, hash("sha1", text).slice(0, 4)].join("-")}.md`);
    if (existsSync(path)) return { path, created: false };
    try {
      mkdirSync(options.into, { recursive: true });
      writeFileSync(path, `# ${text}\n\nAn agent noticed this during the work on: ${item?.subject ?? subject}\n`);
    } catch (cause) {
      const message = `cannot write ${path} (${describeError(cause).message}); give a folder that you can write`;
      throw new WorkflowError("cannot-write", message, { cause });
    }
    return { path, created: true };
  });
}
