// The answer rules live here and not in the templates, so that editing a template cannot break the run.

const strings = { type: "array", items: { type: "string" } };
const someText = { type: "string", pattern: "\\S" };

export const NOTED = {
  type: "object",
  properties: { text: someText, notes: strings, followUps: strings, assumptions: strings, settled: strings },
  required: ["text", "notes"],
};

export const VERDICT = { type: "string", enum: ["SHIP", "FIX"] };

export const QUICK_REVIEW = {
  type: "object",
  properties: { text: someText, verdict: VERDICT, followUps: strings, doubts: strings },
  required: ["text", "verdict"],
};

export const JUDGEMENT = {
  type: "object",
  properties: {
    answers: { type: "array", items: { type: "string", enum: ["PASS", "FAIL"] }, minItems: 8, maxItems: 8 },
    findings: strings,
  },
  required: ["answers", "findings"],
};

export const MESSAGE = {
  type: "object",
  properties: { subject: someText, body: { type: "string" } },
  required: ["subject", "body"],
};

export const EVIDENCE_RULE = `A finding that would reverse a note in the memory, or a choice that the implementer explained, stands
only if your review showed a defect that it causes. Write such a finding as \`reverses #k: <defect>\`, where k is the
note's number. Cut the others. A note of the user's is part of the item.`;

export const VERDICT_RULE = "Then answer through respond: FIX if a blocking finding still stands, and otherwise SHIP.";

export const QUICK_REVIEW_RULE = `This is your only turn, so drop each finding that you cannot support, and answer through respond.
\`verdict\` is FIX if a blocking finding stands, and otherwise SHIP. \`text\` is your review. On FIX it is all that the
next implementer gets from you, so give for each fix the place, how to reproduce the defect and the behaviour that is
wanted. \`followUps\`, if you have any, are problems outside the item that the user should hear of.
\`doubts\` are what you suspect in the change, and could not show.`;

export const FOLLOW_UP_RULE =
  "If you notice a real problem that the item does not cover, give it a line of its own that starts with `Follow-up:`. Start one with `Doubt:` for what you suspect in the change and could not show.";

export const ASSUMPTIONS_RULE =
  "`assumptions` are the choices that the item left open and that the user may want otherwise, such as a public name.";

export const MESSAGE_RULE = "Answer through respond, with the `subject` and the `body`.";

export function answerRule(text: string, notes: string): string {
  return `Answer through respond. \`text\` is ${text}. \`notes\` are ${notes}. Every later session reads the notes, so keep each to one sentence that stands on its own. \`followUps\`, if you have any, are problems outside the item that the user should hear of.`;
}
