import { parseScript } from "./parse.ts";
import { keyOf, nodesOf, stringOf } from "./tree.ts";

/** The names in `prompts.<name>(...)`, and in `session("<name>")` and `as: "<name>"`. Throws as `checkSyntax` does. */
export function scanScript(source: string): { prompts: string[]; profiles: string[] } {
  const prompts = new Set<string | undefined>();
  const profiles = new Set<string | undefined>();
  for (const node of nodesOf(parseScript(source, "script"))) {
    if (node.type === "Property" && keyOf(node.key, node.computed) === "as") profiles.add(stringOf(node.value));
    if (node.type !== "CallExpression") continue;
    const { callee } = node;
    if (callee.type === "Identifier" && callee.name === "session") profiles.add(stringOf(node.arguments[0]));
    if (callee.type === "MemberExpression" && callee.object.type === "Identifier" && callee.object.name === "prompts") {
      prompts.add(keyOf(callee.property, callee.computed));
    }
  }
  const names = (found: Set<string | undefined>): string[] => [...found].filter((name) => name !== undefined);
  return { prompts: names(prompts), profiles: names(profiles) };
}
