import { findWorkflow, invocableIds } from "./catalog/registry.ts";
import { readState } from "./files/garden-state.ts";
import { listOwners } from "./files/owners.ts";
import { readResume } from "./files/records.ts";
import type { Gardener } from "./gardener.ts";

export interface Completion {
  /** Pi puts this in place of the whole argument text. */
  value: string;
  label: string;
}

export function completeWf(gardener: Gardener, typed: string): Completion[] | null {
  const head = typed.slice(0, typed.search(/(?<!\S)\S*$/));
  return offer(typed, head, candidates(gardener, head.split(/\s+/).filter(Boolean)));
}

export function completePipeline(typed: string): Completion[] | null {
  const last = typed.lastIndexOf("|") + 1;
  const head = typed.slice(0, typed.length - typed.slice(last).trimStart().length);
  return last > 0 ? offer(typed, head, invocableIds("user")) : null;
}

function offer(typed: string, head: string, words: string[]): Completion[] | null {
  const items = words.map((label) => ({ value: head + label, label })).filter(({ value }) => value.startsWith(typed));
  // While a list is open, Enter picks from it. A finished word must not have one, or it would take two to submit.
  return items.length === 0 || items.some(({ value }) => value === typed) ? null : items;
}

function candidates(gardener: Gardener, before: string[]): string[] {
  const { layout } = gardener;
  const [command, first = "", second] = before;
  const inactive = (): string[] => {
    const owned = new Set(listOwners(layout).states.map(({ gardenName }) => gardenName));
    return layout.gardenNames().filter((name) => !owned.has(name));
  };
  switch (`${command ?? ""} ${before.length}`) {
    case " 0":
      return ["status", "stop", "list", "resume", "clean", "state"];
    case "clean 1":
      return orNone(inactive);
    case "resume 1":
      return orNone(inactive).flatMap((name) =>
        orNone(() => ((readResume(layout, name)?.status ?? "completed") === "completed" ? [] : [name])),
      );
    case "resume 2":
      return ["--step"];
    case "resume 3":
      if (second !== "--step") return [];
      return orNone(() => findWorkflow(readResume(layout, first)?.position.id ?? "")?.steps.map(({ id }) => id) ?? []);
    case "state 1":
      return ["list", "get", "set"];
    case "state 2":
      if (first === "list") return [];
      return orNone(() => Object.keys(readState(layout, gardener.requireActive().gardenName).values).sort());
    default:
      return [];
  }
}

/** Typing is no time for an error, and running the command reports it. Control characters are never offered. */
function orNone(find: () => string[]): string[] {
  try {
    return find().filter((word) => !/\p{Cc}/u.test(word));
  } catch {
    return [];
  }
}
