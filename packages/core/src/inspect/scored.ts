import { type Doubt, doubtsOf, type Evidence, offeredIn, type Result } from "../base/result.ts";

/** What a listing shows of a run with a worktree. Each field is there only if it is known. */
export interface Scored {
  branch?: string;
  /** Of several items, the lowest. */
  score?: number;
  checked?: boolean;
  /** Of several items, the facts that they all share. */
  evidence?: Evidence;
  /** The address of its pull request. */
  pr?: string;
  warnings?: string[];
  doubts?: Doubt[];
  /** Of a backlog without a merge queue: the items that shipped, each on a branch of its own. */
  branches?: { name: string; branch: string; score?: number; pr?: string }[];
}

export function scoredOf(result: Result): Scored {
  const { branch, pr, warnings = [], items = [] } = result;
  const separate = items.filter(({ status }) => branch === null && status === "shipped");
  const branches = separate.flatMap(({ name = "", branch, score, pr }) => (branch ? { name, branch, score, pr } : []));
  const whole = { ...result, items: items.map((item) => (separate.includes(item) ? { result: item, ...item } : item)) };
  const [ships, doubts] = [offeredIn(whole), doubtsOf(whole)];
  const scores = ships.flatMap(({ score }) => score ?? []);
  const checks = ships.flatMap(({ checked }) => checked ?? []);
  const [first = {}, ...others] = ships.flatMap(({ evidence }) => evidence ?? []);
  const shared = Object.entries(first).filter(
    ([fact, value]) =>
      value && typeof value !== "object" && others.every((other) => other[fact as keyof Evidence] === value),
  );
  return {
    ...(branch !== undefined && { branch: branch ?? undefined }),
    ...(scores.length > 0 && { score: Math.min(...scores) }),
    ...(checks.length > 0 && { checked: !checks.includes(false) }),
    ...(shared.length > 0 && { evidence: Object.fromEntries(shared) }),
    ...(pr && { pr }),
    ...(warnings.length > 0 && { warnings }),
    ...(doubts.length > 0 && { doubts }),
    ...(branches.length > 0 && { branches }),
  };
}
