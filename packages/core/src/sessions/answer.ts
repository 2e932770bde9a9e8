import { WorkflowError } from "../base/errors.ts";
import type { Json } from "../base/json.ts";

export type Checked = { accepted: true; answer: Json } | { accepted: false; problem: string };
export type AnswerCheck = (answer: unknown) => Checked;

const PROBLEMS_SHOWN = 8;

/** Checks answers against a JSON Schema. Models, and some servers, send any value as its JSON text, so that passes too. */
export async function answerCheck(schema: object): Promise<AnswerCheck> {
  const { Compile } = await import("typebox/schema");
  let validator: ReturnType<typeof Compile>;
  try {
    validator = Compile(schema);
  } catch (cause) {
    throw new WorkflowError("bad-call", `the schema is no valid JSON Schema: ${(cause as Error).message}`, { cause });
  }
  return (given) => {
    if (given === undefined) return { accepted: false, problem: "<root>: the answer is missing" };
    const answer = validator.Check(given) ? given : parsed(given);
    if (validator.Check(answer)) return { accepted: true, answer: answer as Json };
    return { accepted: false, problem: describeProblems(validator.Errors(answer)[1]) };
  };
}

export function describeProblems(errors: readonly { instancePath: string; message: string; params: object }[]): string {
  const problems = errors.slice(0, PROBLEMS_SHOWN).map(({ instancePath, message, params }) => {
    const { allowedValues, allowedValue } = params as { allowedValues?: Json[]; allowedValue?: Json };
    const allowed = allowedValues ?? allowedValue;
    return `${instancePath || "<root>"}: ${message}${allowed === undefined ? "" : ` ${JSON.stringify(allowed)}`}`;
  });
  return problems.join("; ");
}

function parsed(answer: unknown): unknown {
  if (typeof answer !== "string") return answer;
  try {
    // JSON has numbers that are too large for JavaScript, and would come back as null.
    const value: unknown = JSON.parse(answer);
    return value === Infinity || value === -Infinity ? answer : value;
  } catch {
    return answer;
  }
}
