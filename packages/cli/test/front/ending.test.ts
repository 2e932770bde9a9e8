import { expect, test } from "vitest";
import { questionLines } from "../../src/output/question.ts";
import { endingLines } from "../../src/output/result.ts";

test("the ending says what the user has not seen yet", () => {
  const result = { reason: "The judge gave 0.", findings: ["1 FAIL a"], warnings: ["big"], followUps: ["later"] };
  const ending = ["follow-up: later", "reason: The judge gave 0."];
  expect(endingLines({ result, exitCode: 1 })).toEqual(["finding: 1 FAIL a", "warning: big", ...ending]);
  expect(endingLines({ result, exitCode: 1 }, new Set(["finding: 1 FAIL a", "warning: big"]))).toEqual(ending);
  expect(endingLines({ result: { reason: "fine", warnings: 3, evidence: "x" }, exitCode: 0 })).toEqual([]);
});

test("a question with oneOf lists its choices", () => {
  const schema = { oneOf: [{ const: "s", title: "Small" }, { const: "l" }] };
  expect(questionLines("R", { id: 1, question: "Size?", schema })[1]).toBe("  one of s, l");
});
