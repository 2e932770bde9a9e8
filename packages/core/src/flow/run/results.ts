import { WorkflowError } from "../../base/errors.ts";
import { joinPath, walk, withBranches, withoutRounds } from "../build/tree.ts";
import type { FlowNode, ScopeInfo } from "../build/types.ts";

/** One execution of a scope: the workflow, a round of a loop, an item of a list, and so on. */
export interface Frame {
  outer?: Frame;
  path: string;
  nodes: readonly FlowNode[];
  info?: ScopeInfo;
  defaultModel?: string;
  /** The path of the nearest arm or item that runs beside others. */
  lane?: string;
  /** The path of the nearest such item. */
  item?: string;
}

/** The outputs so far. What a reader gets never depends on timing, so a resumed run reads the same. */
export class Results {
  /** By path, and by the path without rounds for the newest. */
  readonly #outputs = new Map<string, unknown>();
  readonly #concurrent = new Set<string>();

  set(path: string, output: unknown): void {
    this.#outputs.set(path, output).set(withoutRounds(path), output);
  }

  /** The arms or items of this node run beside each other. */
  markConcurrent(path: string): void {
    this.#concurrent.add(withoutRounds(path));
  }

  read(wanted: string, frame: Frame, reader: string): unknown {
    for (const path of candidates(wanted, frame)) {
      if (this.#inFlight(path, reader)) {
        const message = `${path} is in flight beside ${reader}, so its result cannot be read; read it in a later step`;
        // Error step-in-flight: `getStepResult` named a concurrent step.
        throw new WorkflowError("step-in-flight", message);
      }
      if (this.#outputs.has(path)) return structuredClone(this.#outputs.get(path));
      if (!wanted.includes("/")) break;
    }
    return undefined;
  }

  #inFlight(path: string, reader: string): boolean {
    const target = path.split("/");
    const own = (path.includes("#") ? reader : withoutRounds(reader)).split("/");
    const fork = target.findIndex((segment, index) => segment !== own[index]);
    // In a loop, a step may read what it gave in the round before.
    if (fork === -1) return !reader.includes("#") && !this.#outputs.has(path);
    const shared = withoutRounds(target.slice(0, fork).join("/"));
    const [list, item] = (target[fork] as string).split("@");
    const otherItem = item !== undefined && own[fork]?.startsWith(`${list}@`);
    if (otherItem && this.#concurrent.has(joinPath(shared, list as string))) return true;
    return fork < own.length && this.#concurrent.has(shared);
  }
}

/** The paths that a name may mean, nearest first. A name that no enclosing scope has is looked for further in. */
function* candidates(wanted: string, innermost: Frame): Generator<string> {
  const frames: Frame[] = [];
  for (let frame: Frame | undefined = innermost; frame; frame = frame.outer) frames.push(frame);
  const first = wanted.split(/[/#@]/, 1)[0];
  for (const { nodes, path } of frames) {
    if (!nodes.some(({ name }) => name === first)) continue;
    yield joinPath(wanted.includes("#") ? path : withoutRounds(path), wanted);
  }
  for (const { nodes, path } of frames) {
    const [found, other] = withBranches(nodes, wanted);
    if (other) throw ambiguous(wanted, `may be ${found} or ${other}`);
    if (found) yield joinPath(wanted.includes("#") ? path : withoutRounds(path), found);
  }
  for (const { nodes, path } of frames) {
    const [found, other] = [...walk(nodes, { path: withoutRounds(path) })].filter(({ node }) => node.name === wanted);
    if (!found) continue;
    if (!other && !found.perItem) return yield found.path;
    throw ambiguous(wanted, other ? `may be ${found.path} or ${other.path}` : "runs once for each item");
  }
}

function ambiguous(wanted: string, reason: string): WorkflowError {
  // Error ambiguous-step: Several steps have that name.
  return new WorkflowError("ambiguous-step", `the step ${wanted} ${reason}; give its full path`);
}
