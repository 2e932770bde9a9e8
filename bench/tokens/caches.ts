// The providers' prompt caches, as README.md in this folder describes them.

export interface Counted {
  /** All input tokens, cached or not. */
  input: number;
  read: number;
  /** Only where writing to the cache has a price of its own. */
  written: number;
}

/** Counts one request, and remembers it for the next. */
export type Cache = (body: Body) => Counted;

type Block = Record<string, unknown>;

export interface Body {
  tools?: Block[];
  system?: Block[];
  messages?: { role: string; content: string | Block[] }[];
  input?: Block[];
  systemInstruction?: Block;
  contents?: Block[];
  prompt_cache_key?: string;
}

const CHARS_PER_TOKEN = 4;
const LOOK_BACK_BLOCKS = 20;
const LOOK_BACK_BREAKPOINTS = 50;
const MARKS = ["cache_control", "prompt_cache_breakpoint"];

export const tokensIn = (text: string): number => Math.ceil(text.length / CHARS_PER_TOKEN);

const textOf = (part: unknown): string =>
  JSON.stringify(part, (key, value) => (MARKS.includes(key) ? undefined : value));

function prefixesOf(blocks: Block[]): string[] {
  let text = "";
  return blocks.map((block) => {
    text += textOf(block);
    return text;
  });
}

/** Reads the longest of the prefixes that were `searched`, and keeps those that were `marked`. */
function count(kept: Set<string>, least: number, whole: string, searched: string[], marked: string[]): Counted {
  const read = Math.max(0, ...searched.filter((prefix) => kept.has(prefix)).map(tokensIn));
  const keep = marked.filter((prefix) => tokensIn(prefix) >= least);
  for (const prefix of keep) kept.add(prefix);
  return { input: tokensIn(whole), read, written: Math.max(read, ...keep.map(tokensIn)) - read };
}

/** Anthropic keeps the prefixes that end at a marked block, and looks for one at each mark and shortly before it. */
export function markedCache(least: number): Cache {
  const kept = new Set<string>();
  return ({ tools = [], system = [], messages = [] }) => {
    const said = messages.flatMap(({ role, content }): Block[] =>
      (typeof content === "string" ? [{ type: "text", text: content }] : content).map((block) => ({ role, ...block })),
    );
    const blocks = [...tools, ...system, ...said];
    const prefixes = prefixesOf(blocks);
    const marks = blocks.flatMap((block, index) => (block.cache_control ? [index] : []));
    if (marks.length > 4) throw new Error(`Anthropic refuses a request with ${marks.length} cache marks`);

    const searched = marks.flatMap((mark) => prefixes.slice(Math.max(0, mark + 1 - LOOK_BACK_BLOCKS), mark + 1));
    const marked = prefixes.filter((_, index) => marks.includes(index));
    return count(kept, least, prefixes.at(-1) ?? "", searched, marked);
  };
}

/** OpenAI's newest models keep the prefixes that end at an explicit breakpoint, and at the latest user or tool message. */
export function breakpointCache(least: number): Cache {
  const byKey = new Map<string | undefined, Set<string>>();
  return ({ tools = [], input = [], prompt_cache_key: key }) => {
    const kept = byKey.get(key) ?? new Set<string>();
    byKey.set(key, kept);
    const said = input.flatMap(({ content, ...item }): Block[] =>
      Array.isArray(content) ? content.map((block) => ({ ...item, ...block })) : [{ ...item, content }],
    );
    const blocks = [...tools, ...said];
    const prefixes = prefixesOf(blocks);
    const where = (test: (block: Block) => unknown): string[] => prefixes.filter((_, at) => test(blocks[at] as Block));
    const isImplicit = ({ role, type }: Block): boolean => role === "user" || type === "function_call_output";
    const searched = where((block) => block.prompt_cache_breakpoint || isImplicit(block)).slice(-LOOK_BACK_BREAKPOINTS);
    const marked = [...where((block) => block.prompt_cache_breakpoint).slice(-3), ...where(isImplicit).slice(-1)];
    return count(kept, least, prefixes.at(-1) ?? "", searched, marked);
  };
}

/** The others serve the longest start that an earlier request with the same cache key had, in steps of `step` tokens. */
export function automaticCache(least: number, step: number, partsOf: (body: Body) => unknown[]): Cache {
  const earlier: { key?: string; text: string }[] = [];
  return (body) => {
    const text = partsOf(body).map(textOf).join("");
    const key = body.prompt_cache_key;
    const shared = Math.max(0, ...earlier.filter((each) => each.key === key).map((each) => common(each.text, text)));
    earlier.push({ key, text });
    const read = Math.floor(shared / CHARS_PER_TOKEN / step) * step;
    return { input: tokensIn(text), read: read >= least ? read : 0, written: 0 };
  };
}

function common(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}
