// A provider's cache serves the start of a request, up to the first byte that it has not seen. So all sessions start
// alike, and a session only ever adds to its end. Requests are laid out as they are sent: what is saved suits any model.
import type { ModelRuntime } from "@earendil-works/pi-coding-agent";
import { RESPOND } from "../../base/transcript.ts";
import { STANDARD_TOOLS } from "./tools.ts";

type Request = Parameters<ModelRuntime["streamSimple"]>;
type Model = Request[0];
type Message = Request[1]["messages"][number];
type SystemMessage = Extract<Message, { role: "system" }>;
type UserMessage = Extract<Message, { role: "user" }>;

interface Compat {
  supportsMidConvoSystemMessages?: boolean;
  supportsMidConvoToolChanges?: boolean;
  supportsExplicitPromptCacheMode?: boolean;
}

const NEW_SCHEMA = "From here on, answer through respond with this schema, in place of any earlier one.";
const NO_SCHEMA = "From here on there is no answer_schema, so reply in text.";

/** The first section that differs between sessions. */
const OWN_PART = "\n\n<cwd>\n";

/** Whether a tool can come and go in the middle of a conversation, with the cache intact. */
export function changesToolsInPlace(model: Model | undefined): boolean {
  const { supportsMidConvoSystemMessages, supportsMidConvoToolChanges } = (model?.compat ?? {}) as Compat;
  return Boolean(model?.api === "anthropic-messages" && supportsMidConvoSystemMessages && supportsMidConvoToolChanges);
}

export function layOut(messages: Message[], model: Model): Message[] {
  const [first, ...rest] = messages;
  if (first?.role !== "system" || !first.sections) return messages;
  // Pi's pointers to its own manual are of no use to a step of a workflow, and its list of tools repeats their declarations.
  const { docs: _docs, tools: _tools, ...sections } = first.sections;
  const head = { ...first, sections, toolsAdded: first.toolsAdded?.toSorted((a, b) => rank(a.name) - rank(b.name)) };
  if (changesToolsInPlace(model)) return [...withRespondAfter(head), ...rest];
  return [head, ...((model.compat as Compat | undefined)?.supportsMidConvoSystemMessages ? rest : schemasInline(rest))];
}

/** Pi lists tools in the order in which they became active, which puts those of a package among the shared ones. */
function rank(tool: string): number {
  const shared = [...STANDARD_TOOLS, RESPOND];
  return shared.includes(tool) ? shared.indexOf(tool) : shared.length;
}

/** A session whose first turn has a schema then starts with the same tools as any other. */
function withRespondAfter(head: SystemMessage): SystemMessage[] {
  const { toolsAdded: tools = [], timestamp } = head;
  const respond = tools.find(({ name }) => name === RESPOND);
  if (!respond) return [head];
  return [
    { ...head, toolsAdded: tools.filter((tool) => tool !== respond) },
    { role: "system", content: "", toolsAdded: [respond], timestamp },
  ];
}

/**
 * Pi would fold a later schema into the system prompt. Here it ends its turn's prompt instead. It gets no message of its
 * own there, because some servers refuse two user messages in a row.
 */
function schemasInline(messages: Message[]): Message[] {
  const laidOut = [...messages];
  for (const [index, message] of messages.entries()) {
    if (message.role !== "system" || message.sections?.answer_schema === undefined) continue;
    const { answer_schema: schema, ...sections } = message.sections;
    const prompt = messages.findIndex(({ role }, at) => at > index && role !== "system");
    // Without a prompt, as when a turn goes on after a compaction, only the system prompt can carry it.
    if (messages[prompt]?.role !== "user") continue;
    laidOut[index] = { ...message, sections };
    laidOut[prompt] = endingWith(messages[prompt], schema ? `${NEW_SCHEMA}\n${schema}` : NO_SCHEMA);
  }
  return laidOut;
}

function endingWith(message: UserMessage, note: string): UserMessage {
  const { content } = message;
  if (typeof content === "string") return { ...message, content: `${content}\n\n${note}` };
  const last = content.findLast(({ type }) => type === "text");
  return {
    ...message,
    content: content.map((block) =>
      block === last && block.type === "text" ? { ...block, text: `${block.text}\n\n${note}` } : block,
    ),
  };
}

interface Block {
  text?: string;
  cache_control?: object;
}

/** Anthropic, and OpenAI from GPT-5.6 on, cache only up to a marked block. So the shared part becomes one. */
export function markSharedPart(payload: unknown, model: Model): void {
  const hasBreakpoints = (model.compat as Compat | undefined)?.supportsExplicitPromptCacheMode;
  if (model.api === "openai-responses" && hasBreakpoints) addBreakpoint(payload as ResponsesPayload);
  else addCacheControl(payload);
}

interface ResponsesPayload {
  input: { role?: string; content?: unknown }[];
  prompt_cache_key?: string;
  max_output_tokens?: number;
}

/** OpenAI adds a breakpoint of its own after the newest message, which serves the rest of the session. */
function addBreakpoint({ input, prompt_cache_key, max_output_tokens }: ResponsesPayload): void {
  // Pi leaves out the key when caching is off, and the limit for a ChatGPT sign-in, which refuses the cache's options too.
  if (!prompt_cache_key || !max_output_tokens) return;
  // Only the tools come before the system prompt.
  const first = input.find(({ content }) => content !== undefined);
  if (first?.role === "user" || typeof first?.content !== "string") return;
  const { content: text } = first;
  const end = text.lastIndexOf(OWN_PART);
  if (end <= 0) return;
  first.content = [
    { type: "input_text", text: text.slice(0, end), prompt_cache_breakpoint: { mode: "explicit" } },
    { type: "input_text", text: text.slice(end + 2) },
  ];
}

/** Pi marks the blocks for Anthropic, also behind a gateway. */
function addCacheControl(payload: unknown): void {
  const { system, messages } = payload as { system?: unknown; messages?: { role: string; content?: unknown }[] };
  const blocks = system ?? messages?.find(({ role }) => role === "system" || role === "developer")?.content;
  if (!Array.isArray(blocks)) return;
  const { text = "", ...rest }: Block = blocks.at(-1) ?? {};
  const end = text.lastIndexOf(OWN_PART);
  if (!rest.cache_control || end <= 0) return;
  // A request may have four marks, and with a subscription Pi has put the fourth on a line before the prompt.
  for (const block of blocks as Block[]) delete block.cache_control;
  blocks.splice(-1, 1, { ...rest, text: text.slice(0, end) }, { ...rest, text: text.slice(end + 2) });
}
