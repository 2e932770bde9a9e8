// What the stages' agents say in a test, unless the test says otherwise.

import { ReplyQueues } from "../backends/scripted/reply-queues.ts";
import type { Replier, Replies, ScriptedReply, ScriptedRequest } from "../backends/scripted/scripted-model.ts";
import { isObject, type JsonObject } from "../base/json.ts";
import { writeFiles } from "../workspace/sample-repository.ts";

const ROLES = ["planner", "implementer", "reviewer", "judge"];
const TEXT = "This reply is scripted.";

/** An implementer that writes these files. */
export function edits(files: Readonly<Record<string, string>>): Replier {
  return ({ cwd }) => {
    writeFiles(cwd, files);
    return TEXT;
  };
}

/** A role's replies are for the turns that decide something. All other turns of the stages answer themselves. */
export function withDefaults(replies: Replies = {}): Replier {
  const queues = new ReplyQueues(typeof replies === "function" ? {} : replies);
  let edited = 0;

  function next(request: ScriptedRequest, fields: JsonObject): ReturnType<Replier> | undefined {
    if (typeof replies === "function") return replies(request);
    const { schema } = request;
    const name = queues.nameFor(request);
    const isAside =
      name === "reviewer"
        ? "notes" in fields || !schema
        : name === "planner" && !("notes" in fields || "items" in fields);
    return isAside ? undefined : queues.take(name, request);
  }

  return async (request) => {
    const { label, profile, cwd } = request;
    const schema = isObject(request.schema) ? request.schema : {};
    const fields = isObject(schema.properties) ? schema.properties : {};
    const given = await next(request, fields);
    if (given !== undefined && (typeof given !== "string" || !ROLES.includes(profile))) return given;
    if (given === undefined && profile === "implementer") writeFiles(cwd, { "scripted.txt": `edit ${++edited}\n` });
    const answer = ROLES.includes(profile) ? inShape(given, schema, fields) : undefined;
    if (answer === undefined) throw new Error(`no scripted reply for ${label ?? profile}; add one to replies`);
    return answer;
  };
}

/** A word or a text, as the answer that the stage asks for. */
function inShape(said: string | undefined, schema: JsonObject, fields: JsonObject): ScriptedReply | undefined {
  if ("verdict" in fields) return { text: TEXT, verdict: said ?? "SHIP" };
  if ("notes" in fields) return { text: said ?? TEXT, notes: [] };
  if ("answers" in fields) return { answers: Array(8).fill(said ?? "PASS"), findings: [] };
  if ("subject" in fields) return { subject: said ?? "Scripted change", body: "" };
  if (isObject(fields.items)) return { items: fields.items.minItems ? [said ?? "Scripted item"] : [] };
  if (Array.isArray(schema.enum) && schema.enum.includes("SHIP")) return said ?? "SHIP";
  return said ?? (schema.type ? undefined : TEXT);
}
