// The evidence in words, for every view.
import type { Evidence } from "./result.ts";
import { listed } from "./text.ts";

/** Those that are one word, such as "base passed". */
export function shortFacts(evidence: Evidence = {}): string[] {
  return Object.entries(evidence).flatMap(([fact, value]) =>
    value === true ? fact : typeof value === "string" ? `${fact} ${value}` : [],
  );
}

/** A sentence about the tests by name, and one about the mutants. */
export function proofOf({ tests, mutants }: Evidence = {}): { tests?: string; mutants?: string } {
  const { before, after, failOnBase = [], notOnBase = [] } = tests ?? {};
  const failing = failOnBase.map(({ name, message }) => (message ? `${name} (${message})` : name));
  const ofTests = [
    `${after} ran${before === undefined ? "" : `, and ${before} before the change`}`,
    failing.length > 0 && `these new ones fail on the old code: ${listed(failing)}`,
    notOnBase.length > 0 && `these new ones do not build or load there: ${listed(notOnBase)}`,
  ];
  const untried = (mutants?.untried ?? []).map(({ count, why }) => `${count} untried, since ${why}`);
  const ofMutants = [mutants?.tried && `the tests caught ${mutants.caught} of ${mutants.tried}`, ...untried];
  return {
    tests: after === undefined ? undefined : ofTests.filter(Boolean).join("; "),
    mutants: ofMutants.filter(Boolean).join("; ") || undefined,
  };
}

/** The lines at which the evidence points. */
export function markedLines({
  weakenings = [],
  mutants,
}: Evidence = {}): { path: string; line: number; why: string }[] {
  return [
    ...weakenings.map(({ path, line, what }) => ({ path, line, why: `it ${what}` })),
    ...(mutants?.survivors ?? []).map(({ path, line, change }) => ({
      path,
      line,
      why: `no test fails when ${change}`,
    })),
  ];
}
