import { isObject, type Json, type JsonObject } from "../base/json.ts";

/** What a run with a worktree has made, and how far it can be trusted. Each field is there only if it is known. */
export interface Scored {
  branch?: string;
  /** Of several items, the lowest. */
  score?: number;
  checked?: boolean;
  /** Of several items, the facts that they all share. */
  evidence?: Record<string, string | boolean>;
  /** The address of its pull request. */
  pr?: string;
  warnings?: string[];
  /** Of a backlog without a merge queue: the items that shipped, each on a branch of its own. */
  branches?: { name: string; branch: string; score?: number; pr?: string }[];
}

/** Any script may return these fields, so only those of the right type count. */
export function verdictOf(result: Json): Scored {
  if (!isObject(result)) return {};
  const { branch, pr } = result;
  const items = objectsIn(result.items);
  const separate = items.filter((item) => branch === null && item.status === "shipped");
  const inner = items.flatMap((item) => objectsIn([item.result ?? (separate.includes(item) ? item : null)]));
  const branches = separate.flatMap((item) => {
    const { branch, score, pr } = verdictOf(item);
    return branch ? { name: String(item.name), branch, score, pr } : [];
  });
  const ships = inner.length > 0 ? inner : [result];
  const scores = ships.map(({ score }) => score).filter((score) => typeof score === "number");
  const checks = ships.map(({ checked }) => checked).filter((checked) => typeof checked === "boolean");
  const [first = {}, ...others] = objectsIn(ships.map(({ evidence }) => evidence ?? null));
  const shared = Object.entries(first).filter(
    ([fact, value]) => (typeof value === "string" || value === true) && others.every((other) => other[fact] === value),
  );
  const warnings = Array.isArray(result.warnings) ? result.warnings.filter((text) => typeof text === "string") : [];
  return {
    ...((typeof branch === "string" || branch === null) && { branch: branch ?? undefined }),
    ...(scores.length > 0 && { score: Math.min(...scores) }),
    ...(checks.length > 0 && { checked: !checks.includes(false) }),
    ...(shared.length > 0 && { evidence: Object.fromEntries(shared) as Scored["evidence"] }),
    ...(typeof pr === "string" && { pr }),
    ...(warnings.length > 0 && { warnings }),
    ...(branches.length > 0 && { branches }),
  };
}

export function objectsIn(list: Json | undefined): JsonObject[] {
  return Array.isArray(list) ? list.filter(isObject) : [];
}
