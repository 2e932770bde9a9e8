import { readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { IMAGE_BYTES, type Image, imageOf } from "../base/images.ts";
import type { Json, JsonObject } from "../base/json.ts";
import { megabytes } from "../base/limits.ts";
import { newRunId } from "../base/run-id.ts";
import { oneLine } from "../base/text.ts";
import { findProfile } from "../catalog/inputs.ts";
import type { CallSpec } from "../engine/call.ts";
import type { Scope } from "../engine/scope.ts";
import type { CallRecord } from "../journal/history.ts";
import { answerCheck } from "../sessions/answer.ts";
import { type Ask, Sessions } from "../sessions/sessions.ts";
import { badCall, readOptions, requireText } from "./arguments.ts";
import { isolated } from "./isolation.ts";

interface AskOptions {
  schema?: JsonObject;
  label?: string;
  model?: string;
  thinking?: string;
  images?: string[];
  isolation?: string;
  /** No part of the call's identity. */
  endProcesses?: boolean;
}

/** One turn, whichever dialect asked for it. `more` tells whether the conversation may get another. */
export interface TurnRequest extends AskOptions, Pick<Ask, "prompt" | "more" | "beforeRequest"> {
  profile: string;
  /** The standard tools that the agent does not get. */
  without?: string[];
}

export function sessionCall(scope: Scope, given: Json | undefined): CallSpec {
  const profile = requireText(given, "a profile name");
  return {
    kind: "session",
    label: profile,
    args: { profile },
    async run() {
      findProfile(scope.inputs, profile);
      return null;
    },
  };
}

export function askCall(
  scope: Scope,
  profile: string,
  more: boolean,
  given: Json | undefined,
  options?: Json,
): CallSpec {
  const types = {
    schema: "object",
    label: "string",
    model: "string",
    thinking: "string",
    images: "strings",
    endProcesses: "boolean",
  } as const;
  const read: AskOptions = more
    ? readOptions<Omit<AskOptions, "isolation">>("ask", options, types)
    : readOptions<AskOptions>("agent", options, { ...types, isolation: "string" });
  const request = { ...read, profile, prompt: requireText(given, "a prompt"), more };
  return turnCall(scope, request, (where, call, signal) => takeTurn(where, call, request, signal));
}

/** The call for a turn. `take` gets the scope to work in, which has a worktree of its own for an isolated agent. */
export function turnCall(
  scope: Scope,
  { profile, prompt, schema, model, thinking, images, isolation, label }: TurnRequest,
  take: (scope: Scope, call: CallRecord, signal: AbortSignal) => Promise<Json>,
): CallSpec {
  if (isolation !== undefined && isolation !== "worktree")
    throw badCall('the option isolation of agent must be "worktree"');
  const given = Object.entries({ profile, prompt, schema, model, thinking, images, isolation });
  const args = Object.fromEntries(given.filter(([, value]) => value !== undefined)) as JsonObject;
  return {
    kind: "ask",
    label: label === undefined ? profile : oneLine(label, 80),
    args,
    // With the profile's text in it, a turn is not reused after a reload has changed the profile.
    identity: [args, findProfile(scope.inputs, profile).text],
    runId: isolation && newRunId(),
    run: (call, signal) =>
      isolation ? isolated(scope, call, signal, (own) => take(own, call, signal)) : take(scope, call, signal),
  };
}

export async function takeTurn(
  scope: Scope,
  call: CallRecord,
  request: TurnRequest,
  signal: AbortSignal,
): Promise<Json> {
  const { host } = scope.execution;
  const { schema, prompt, label, more, endProcesses, beforeRequest } = request;
  const answer = schema && { schema, check: await answerCheck(schema) };
  const images = request.images?.map((path) => readImage(resolve(scope.runDir, path)));
  const { without } = request;
  const profile = {
    ...(await host.models.profile(scope.inputs, request.profile, { ...request, override: scope.model })),
    ...(without && { without }),
  };
  return scope.execution
    .service(Sessions)
    .ask(scope, call, { profile, prompt, images, answer, label, more, endProcesses, signal, beforeRequest });
}

function readImage(path: string): Image {
  const stats = statSync(path, { throwIfNoEntry: false });
  const image = stats?.isFile() && stats.size <= IMAGE_BYTES && imageOf(readFileSync(path));
  if (image) return image;
  throw badCall(
    `${path} is no PNG, JPEG, GIF or WebP file of at most ${megabytes(IMAGE_BYTES)}; check the option images`,
  );
}
