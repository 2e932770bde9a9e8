// A change that was put on several commits has a version for each. Refs keep them, so that no conflict is settled twice.
import { applyEffects } from "../repository/merge.ts";
import { branchFates } from "../repository/merged.ts";
import { listRefs } from "../worktrees/refs.ts";
import { idsOf, type Place, quietly } from "./place.ts";

/** The commits after `from`, up to `head`. */
export interface Version {
  from: string;
  head: string;
}

/** Each is named `<the head of the first version>/<from>`. */
const VERSIONS = "refs/workflows/versions";

/** Those of every change. `of` is the same for the versions of one change. */
export async function allVersions({ run, path }: Place): Promise<(Version & { of: string })[]> {
  return Object.entries(await listRefs(run, path, VERSIONS)).map(([ref, head]) => {
    const [of = "", from = ""] = ref.split("/").slice(-2);
    return { of, from, head };
  });
}

/** The given one comes first. */
export async function versionsOf(place: Place, given: Version): Promise<Version[]> {
  const [from, head] = await idsOf(place, "commit", [given.from, given.head]);
  const all = await allVersions(place);
  const { of } = all.find((one) => one.head === head && one.from === from) ?? {};
  const others = all.filter((one) => one.of === of && one.head !== head);
  return [{ from, head }, ...others.map(({ from, head }) => ({ from, head }))];
}

export async function keepVersion(place: Place, given: Version, made: Version): Promise<void> {
  const [from, head, onto, result] = await idsOf(place, "commit", [given.from, given.head, made.from, made.head]);
  const known = (await allVersions(place)).find((one) => (one.head === head && one.from === from) || one.of === head);
  const refs = new Map([...(known ? [] : [[from, head] as const]), [onto, result]]);
  const input = [...refs].map(([base, commit]) => `update ${VERSIONS}/${known?.of ?? head}/${base} ${commit}\n`);
  await quietly(place, ["update-ref", "--stdin"], { input: input.join("") });
}

/** Forgets every version of the changes that have one of these heads, which may be abbreviated. */
export async function forgetVersions(place: Place, heads: string[]): Promise<void> {
  const all = await allVersions(place);
  const families = new Set(all.filter(({ head }) => heads.some((one) => head.startsWith(one))).map(({ of }) => of));
  const input = all.filter(({ of }) => families.has(of)).map(({ of, from }) => `delete ${VERSIONS}/${of}/${from}\n`);
  if (input.length > 0) await quietly(place, ["update-ref", "--stdin"], { input: input.join("") });
}

/** Whether a commit has the change now, in any of its versions, also as a squash or a rebase. A revert takes it out. */
export async function holds(place: Place, commit: string, change: Version): Promise<boolean> {
  const { run, path } = place;
  const [onto] = await idsOf(place, "commit", [commit]);
  const versions = await versionsOf(place, change);
  for (const { from, head } of versions) {
    if ((await applyEffects(run, path, { from, commits: [head], onto }))[0] === "nothing") return true;
  }
  const spans = versions.map(({ from, head }) => ({ branch: "", start: from, head }));
  const fates = await branchFates(run, path, spans, { into: onto });
  const merged = versions.filter((_, index) => fates[index] === "merged");
  return merged.length > 0 && !(await isReverted(place, onto, merged));
}

/** By the line that `git revert` writes. */
export async function isReverted(place: Place, onto: string, versions: Version[]): Promise<boolean> {
  const search = ["--fixed-strings", ...versions.map(({ head }) => `--grep=This reverts commit ${head}`)];
  const newer = [onto, "--not", ...versions.map(({ from }) => from), "--"];
  return (await quietly(place, ["rev-list", "--max-count=1", ...search, ...newer])) !== "";
}
