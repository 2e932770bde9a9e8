import { expect, test, vi } from "vitest";
import { Dialogs } from "../../src/headless/session/dialogs.ts";

const never = new AbortController().signal;
const option = (value, label = value) => ({ value, label });

/** Each reply is typed text, or the position of the option to pick. */
function person(replies) {
  const shown = [];
  const reply = async (title, options) => {
    shown.push({ title, options });
    const next = await replies.shift();
    return options ? options[next] : next;
  };
  return { shown, dialogs: new Dialogs({ select: reply, input: reply }) };
}

test("a questionnaire's fields are asked in turn", async () => {
  const questions = [
    { key: "who", question: "Who?", kind: "text" },
    { key: "twin", question: "Which?", kind: "single", options: [option("a", "Same"), option("b", "Same")] },
    { key: "own", question: "Or?", kind: "single", options: [option("a")], allowOther: true },
    { key: "many", question: "Any?", kind: "multi", options: [option("x"), option("y")], allowOther: true },
  ];
  const { dialogs, shown } = person(["Kim", 1, 1, "mine", 0, 1, 0, 2, "z", 4]);
  const answer = await dialogs.ask(
    "demo",
    { questionnaire: { title: "Form", questions }, violation: "too short" },
    never,
  );

  expect(JSON.parse(answer)).toEqual({ who: "Kim", twin: "b", own: "mine", many: ["y", "z"] });
  expect(shown[0].title).toBe("workflow demo\nThe answer was not taken: too short\nForm\nWho? (1/4)");
  expect(shown.at(-1).options).toEqual(["[ ] x", "[x] y", "[x] z", "Something else…", "Done"]);
});

test("a dismissal is not a no", async () => {
  const { dialogs } = person([undefined, 1]);
  const question = { question: "Deploy?", schema: { type: "boolean" } };
  expect(await dialogs.ask("demo", question, never)).toBeUndefined();
  expect(await dialogs.ask("demo", question, never)).toBe("false");
});

test("an object is asked field by field, with the choices of oneOf, until a number is one", async () => {
  const size = {
    oneOf: [
      { const: 1, title: "Small" },
      { const: 2, title: "Large" },
    ],
  };
  const schema = {
    properties: { size, count: { type: "integer" }, note: { type: "string" } },
    required: ["size", "count"],
  };
  const { dialogs, shown } = person([1, "many", "3", ""]);
  expect(await dialogs.ask("demo", { question: "Order?", schema }, never)).toBe('{"size":2,"count":3}');
  expect(shown[0].options).toEqual(["Small", "Large"]);
  expect(shown[2].title).toMatch(/count must be a whole number$/);
});

test("one question is shown at a time, and one that is cancelled in the queue never is", async () => {
  const first = Promise.withResolvers();
  const { dialogs, shown } = person([first.promise, "three"]);
  const cancel = new AbortController();
  const asked = [never, cancel.signal, never].map((signal, index) =>
    dialogs.ask("demo", { question: `${index}` }, signal),
  );
  await vi.waitUntil(() => shown.length > 0);
  cancel.abort();
  expect(await asked[1]).toBeUndefined();
  expect(shown).toHaveLength(1);

  first.resolve("one");
  expect(await Promise.all(asked)).toEqual(["one", undefined, "three"]);
  expect(shown).toHaveLength(2);
});
