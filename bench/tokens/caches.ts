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
const MIN_TOKENS = 1024;
const LOOK_BACK_BLOCKS = 20;

export const tokensIn = (text: string): number => Math.ceil(text.length / CHARS_PER_TOKEN);

const textOf = (part: unknown): string =>
  JSON.stringify(part, (key, value) => (key === "cache_control" ? undefined : value));

/** Anthropic keeps the prefixes that end at a marked block, and looks for one at each mark and shortly before it. */
export function markedCache(): Cache {
  const kept = new Set<string>();
  return ({ tools = [], system = [], messages = [] }) => {
    const said = messages.flatMap(({ role, content }): Block[] =>
      (typeof content === "string" ? [{ type: "text", text: content }] : content).map((block) => ({ role, ...block })),
    );
    const blocks = [...tools, ...system, ...said];
    const prefixes = blocks.map((_, index) =>
      blocks
        .slice(0, index + 1)
        .map(textOf)
        .join(""),
    );
    const marks = blocks.flatMap((block, index) => (block.cache_control ? [index] : []));
    if (marks.length > 4) throw new Error(`Anthropic refuses a request with ${marks.length} cache marks`);

    const searched = marks.flatMap((mark) => prefixes.slice(Math.max(0, mark + 1 - LOOK_BACK_BLOCKS), mark + 1));
    const read = Math.max(0, ...searched.filter((prefix) => kept.has(prefix)).map(tokensIn));
    const keep = marks.map((mark) => prefixes[mark] as string).filter((prefix) => tokensIn(prefix) >= MIN_TOKENS);
    for (const prefix of keep) kept.add(prefix);
    return { input: tokensIn(prefixes.at(-1) ?? ""), read, written: Math.max(read, ...keep.map(tokensIn)) - read };
  };
}

/** The others serve the longest start that an earlier request with the same cache key had, in steps of `step` tokens. */
export function automaticCache(partsOf: (body: Body) => unknown[], step: number): Cache {
  const earlier: { key?: string; text: string }[] = [];
  return (body) => {
    const text = partsOf(body).map(textOf).join("");
    const key = body.prompt_cache_key;
    const shared = Math.max(0, ...earlier.filter((each) => each.key === key).map((each) => common(each.text, text)));
    earlier.push({ key, text });
    const read = Math.floor(shared / CHARS_PER_TOKEN / step) * step;
    return { input: tokensIn(text), read: read >= MIN_TOKENS ? read : 0, written: 0 };
  };
}

function common(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}
