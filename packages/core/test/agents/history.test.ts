import * as fc from "fast-check";
import { expect, test } from "vitest";
import { fromPi, toPi } from "../../src/backends/pi/entries.ts";
import { historyOf } from "../../src/backends/program/history.ts";
import { fromFormat1 } from "../../src/journal/format-1.ts";

const prompt = (text) => ({ event: { type: "prompt", text } });
const call = (id) => ({ id, name: "bash", input: {}, effect: "run" });
const reply = (ids, end = "complete") => ({ event: { type: "reply", text: "So.", calls: ids.map(call), end } });
const result = (id, text) => ({ event: { type: "result", id, name: "bash", text, isError: false } });
const state = (more) => ({ checkpoint: { agent: "codex", state: { model: "one", ...more } } });

test("whatever was saved, each call has one result and an id of its own, and no prompt is lost", () => {
  const id = fc.constantFrom("scripted", "call_1|fc_1");
  const entry = fc.oneof(
    fc.string().map(prompt),
    fc.tuple(fc.array(id), fc.constantFrom("complete", "error", "aborted", "length")).map((parts) => reply(...parts)),
    id.map((one) => result(one, "out")),
    fc.constantFrom(null, "In short.").map((summary) => state({ summary })),
  );
  const property = fc.property(fc.array(entry), (entries) => {
    const { past, unanswered } = historyOf(entries, "codex", "one");
    const ids = past.flatMap(({ reply }) => reply?.calls.map(({ id }) => id) ?? []);
    expect(past.flatMap(({ results = [] }) => results.map(({ id }) => id))).toEqual(ids);
    expect([...new Set(ids)].filter((id) => /^\w+$/.test(id))).toEqual(ids);
    const prompts = entries.flatMap(({ event }) => (event?.type === "prompt" ? event.text : []));
    expect([...past.flatMap(({ prompt }) => prompt ?? []), ...unanswered]).toEqual(prompts);
  });
  fc.assert(property, { seed: 1 });
});

test("reasoning and summaries go only to the model that made them, and a hidden summary leaves out old output", () => {
  const exchange = (id) => [{ ...reply([id]), ...state({ own: id }) }, result(id, `out ${id}`)];
  const entries = [...exchange("a"), ...exchange("b"), state({ summary: null })];
  const seen = (model) => historyOf(entries, "codex", model).past.map(({ own, results }) => [own, results[0].text]);
  expect(seen("one")).toEqual([
    [undefined, expect.stringContaining("Left out")],
    ["b", "out b"],
  ]);
  expect(seen("two")).toEqual([
    [undefined, "out a"],
    [undefined, "out b"],
  ]);
});

test("Pi gets its entries back as they were, from either format, and a result's text is saved once", () => {
  const text = (said) => ({ type: "text", text: said });
  const remark = "[You have repeated this same call 10 times in a row.]";
  const messages = [
    { role: "user", content: "Steer", steer: "s" },
    { role: "assistant", stopReason: "stop", content: [{ type: "thinking", thinking: "Hm." }, text("A"), text("B")] },
    { role: "toolResult", toolCallId: "c", toolName: "read", content: [text("ONCE"), text(remark)] },
    {
      role: "toolResult",
      toolCallId: "d",
      toolName: "read",
      content: [text("A picture"), { type: "image", data: "AA" }],
    },
  ];
  const own = [
    { type: "session", id: "s" },
    ...messages.map((message, id) => ({ type: "message", id: `m${id}`, message })),
  ];
  for (const convert of [fromPi, fromFormat1]) {
    const saved = JSON.parse(JSON.stringify(own.map(convert)));
    expect(toPi(saved)).toEqual(own);
    expect(saved.slice(1).map(({ event }) => event)).toMatchObject([
      { type: "prompt", text: "Steer", steer: "s" },
      { type: "reply", text: "AB", end: "complete" },
      { type: "result", text: "ONCE", remark },
      { type: "result", text: "A picture", attached: expect.any(String) },
    ]);
  }
  expect(JSON.stringify(own.map(fromPi)).match(/ONCE/g)).toHaveLength(1);
});
