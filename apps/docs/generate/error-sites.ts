// Finds the places in a file's source that give an error its code, each with the words that stand beside it.

export interface Site {
  /** A code that is put together, such as `bad-${side}`, has a `*` for each such part. */
  code: string;
  /** The first line of the message, where it is a literal that follows the code. Each placeholder is `…`. */
  message?: string;
}

const LITERAL = /^,\s*(?:message: )?(?:"((?:\\.|[^"\\])*)"|'((?:\\.|[^'\\])*)'|`((?:\\.|[^`\\])*)`)/;
const PLACEHOLDER = /\$\{[^{}]*\}/g;

export function sitesIn(source: string): Site[] {
  const helpers = [...source.matchAll(/(\w+)(?: = )?\(code: (?:string|\w*Code)\b/g)].map(([, name]) => name);
  const makers = ["new (?!TypeError|RangeError|SyntaxError)\\w+Error", "super", "\\bfailure", ...helpers].join("|");
  const places = [
    new RegExp(`(?:${makers})\\(\\s*([^,\\n]+)(?=,)`, "g"),
    /\bcode(?::| =) ([^,;}\n]+)/g,
    /\{ code = ("[^"]+") \}/g,
    /type \w+ErrorCode =([^;]+)/g,
  ];
  const constants = new Map(
    [...source.matchAll(/const ([A-Z_]+) = ("[^"]*");/g)].map(([, name, text]) => [name, text]),
  );
  const inlined = source.replace(/\b[A-Z_]+\b/g, (name) => constants.get(name) ?? name);
  return places
    .flatMap((place) => [...inlined.matchAll(place)])
    .flatMap((match) => {
      const end = match.index + match[0].length;
      const message = messageAt(inlined.slice(end, end + 600));
      return codesOf(match[1] ?? "").map((code) => ({ code, message }));
    });
}

function codesOf(expression: string): string[] {
  // In a condition or an index, a string is not the code.
  const literals = expression.replace(/[=!]== "[^"]*"|\["\w+"\]/g, "").matchAll(/["`]((?:[a-z-]|\$\{\w+\})+)["`]/g);
  // "string" is the type of an option that is named code.
  return [...literals].map(([, code = ""]) => code.replace(PLACEHOLDER, "*")).filter((code) => code !== "string");
}

function messageAt(text: string): string | undefined {
  // The second pass takes a placeholder that held another.
  const match = LITERAL.exec(text.replace(PLACEHOLDER, "…").replace(PLACEHOLDER, "…"));
  return (match?.[1] ?? match?.[2] ?? match?.[3])?.split("\\n")[0]?.replace(/\\(.)/g, "$1");
}

/** The comments of the form `// Error no-run: No run has that id.` */
export function notesIn(source: string): { code: string; meaning: string }[] {
  return [...source.matchAll(/^\s*\/\/ Error ([a-z-]+): (.+)$/gm)].map(([, code = "", meaning = ""]) => ({
    code,
    meaning,
  }));
}
