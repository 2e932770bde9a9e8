import * as fc from "fast-check";
import stringWidth from "string-width";
import { expect, test } from "vitest";
import { LiveTree } from "../../src/terminal/live-tree.ts";
import { columns } from "../../src/terminal/style.ts";

const text = fc.string({
  unit: fc.constantFrom("a", " ", "語", "👩‍💻", "\n", "\t", "\u001b[2J", "\u0007"),
  size: "medium",
});
const call = fc.record({ label: text, phase: fc.option(text), tool: fc.option(text), ends: fc.boolean() });

test("a frame fits the window and accounts for every call, and each is printed once in the end", async () => {
  const property = fc.property(fc.array(call, { maxLength: 30 }), fc.integer({ min: 2, max: 20 }), (calls, height) => {
    const tree = new LiveTree();
    calls.forEach(({ label, phase, tool, ends }, id) => {
      tree.apply({ type: "call-started", id, parent: -1, kind: "ask", label, phase });
      if (tool !== null) {
        tree.apply({ type: "turn-started", id });
        tree.apply({ type: "tool", id, description: tool });
      }
      if (ends) tree.apply({ type: "call-ended", id, state: "succeeded" });
    });
    const ids = (lines) => lines.flatMap((line) => /#(\d+)$/.exec(line)?.[1] ?? []).map(Number);
    const settled = tree.takeSettled();
    const frame = tree.frame(height);
    const counted = [...(frame.at(-1) ?? "").matchAll(/(\d+) (ended|under way|queued)/g)].reduce(
      (sum, [, n]) => sum + +n,
      0,
    );

    expect(frame.length).toBeLessThanOrEqual(height);
    expect(frame.filter((line) => stringWidth(line) > columns() || /\p{Cc}/u.test(line))).toEqual([]);
    expect(ids(settled).length + ids(frame).length + counted).toBe(calls.length);
    for (const id of calls.keys()) tree.apply({ type: "call-ended", id, state: "open" });
    expect(ids([...settled, ...tree.takeSettled()])).toEqual([...calls.keys()]);
  });
  await fc.assert(property, { seed: 8, numRuns: 25 });
});

test("a turn without a slot is queued, and gives way to those that run", () => {
  const tree = new LiveTree();
  for (const id of [1, 2, 3, 4])
    tree.apply({ type: "call-started", id, parent: 0, kind: "ask", label: "a", phase: null });
  tree.apply({ type: "turn-started", id: 4 });
  expect(tree.frame(3)).toEqual(["  ○ ask a  queued  #1", expect.stringMatching(/◉ ask a {2}\d.* #4/), "  … 2 queued"]);
});

test("a Git step has a line while it runs or if it fails, and leaves none when it succeeds", () => {
  const tree = new LiveTree();
  for (const [id, label] of ["commit", "push"].entries()) {
    tree.apply({ type: "call-started", id, parent: -1, kind: "git", label, phase: null });
  }
  expect(tree.frame(5)).toEqual([expect.stringContaining("git commit"), expect.stringContaining("git push")]);
  tree.apply({ type: "call-ended", id: 0, state: "succeeded" });
  tree.apply({ type: "call-ended", id: 1, state: "failed" });
  expect(tree.takeSettled()).toEqual([expect.stringContaining("✗ git push")]);
});
