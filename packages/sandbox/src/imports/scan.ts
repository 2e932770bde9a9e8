import type { AnyNode } from "acorn";
import type { ImportFile, ScriptFile } from "../base/types.ts";
import { parseScript } from "../syntax/parse.ts";
import { keyOf, nodesOf, stringOf } from "../syntax/tree.ts";
import { type LinkedFile, link } from "./link.ts";
import { reachableCode } from "./reach.ts";

/** What a script can be seen to use without running it. A name that is computed does not count. */
export interface Scan {
  /** From `prompts.<name>(...)`, unless the script has a `prompts` of its own. */
  prompts: string[];
  /** From `session("<name>")` and `as: "<name>"`. */
  profiles: string[];
  /** Whether some `session()` or `agent()` call plainly names neither a profile nor a model. */
  defaultProfile: boolean;
  /** From `run("<name>")` and `workflow("<name>")`. */
  workflows: string[];
  /** From `agent(..., { agentType: "<name>" })`. */
  agentTypes: string[];
}

export interface FileScan extends Scan {
  file: ScriptFile;
  /** The names that it only ever calls, as in `sh(...)` or `git.commit(...)`. So it expects them as globals. */
  calledGlobals: string[];
}

/** Scans the script alone, and follows no import. Throws at a syntax error. */
export function scanScript(source: string, filename: string = "script"): Scan {
  return scan(parseScript(source, filename).program.body, new Map());
}

/** Scans the imported files, without the declarations that nothing uses, and last the script. Throws as `checkSyntax` does. */
export function scanFiles(source: string, filename: string, importFile?: ImportFile): FileScan[] {
  const reached = reachableCode(link({ source, filename }, importFile));
  return [...reached].map(([{ file, imports }, statements]) => ({
    file,
    ...scan([...statements], imports),
    calledGlobals: onlyCalled([...statements]).filter((name) => !imports.has(name)),
  }));
}

/** Any other mention, such as a declaration, a parameter or a `typeof`, takes a name out. */
function onlyCalled(statements: AnyNode[]): string[] {
  const [called, mentioned] = [new Set<string>(), new Set<string>()];
  const [callees, keys] = [new Set<AnyNode>(), new Set<AnyNode>()];
  for (const node of statements.flatMap((statement) => [...nodesOf(statement)])) {
    if (node.type === "CallExpression")
      callees.add(node.callee.type === "MemberExpression" ? node.callee.object : node.callee);
    if (node.type === "MemberExpression" && !node.computed) keys.add(node.property);
    if (node.type === "Property" && !node.computed && !node.shorthand) keys.add(node.key);
    if (node.type === "Identifier" && !keys.has(node)) (callees.has(node) ? called : mentioned).add(node.name);
  }
  return [...called].filter((name) => !mentioned.has(name));
}

function scan(statements: AnyNode[], imports: LinkedFile["imports"]): Scan {
  const prompts = new Set<string | undefined>();
  const profiles = new Set<string | undefined>();
  const workflows = new Set<string | undefined>();
  const agentTypes = new Set<string | undefined>();
  let defaultProfile = false;
  let ownPrompts = imports.has("prompts");
  for (const node of statements.flatMap((statement) => [...nodesOf(statement)])) {
    if (node.type === "VariableDeclarator" && node.id.type === "Identifier") ownPrompts ||= node.id.name === "prompts";
    if (node.type === "Property" && keyOf(node.key, node.computed) === "as") profiles.add(stringOf(node.value));
    if (node.type !== "CallExpression") continue;
    const { callee } = node;
    const [first, second] = node.arguments;
    const name = callee.type === "Identifier" && !imports.has(callee.name) ? callee.name : undefined;
    if (name === "session") profiles.add(stringOf(first));
    if (name === "run" || name === "workflow") workflows.add(stringOf(first));
    for (const option of name === "agent" && second?.type === "ObjectExpression" ? second.properties : []) {
      if (option.type === "Property" && keyOf(option.key, option.computed) === "agentType")
        agentTypes.add(stringOf(option.value));
    }
    if ((name === "session" && !first) || (name === "agent" && choosesNothing(second))) defaultProfile = true;
    if (callee.type === "MemberExpression" && callee.object.type === "Identifier" && callee.object.name === "prompts") {
      prompts.add(keyOf(callee.property, callee.computed));
    }
  }
  const names = (found: Set<string | undefined>): string[] => [...found].filter((name) => name !== undefined);
  return {
    prompts: ownPrompts ? [] : names(prompts),
    profiles: names(profiles),
    defaultProfile,
    workflows: names(workflows),
    agentTypes: names(agentTypes),
  };
}

function choosesNothing(options: AnyNode | undefined): boolean {
  if (options?.type !== "ObjectExpression") return options === undefined;
  const keys = options.properties.map((one) => (one.type === "Property" ? keyOf(one.key, one.computed) : undefined));
  return keys.every((key) => key !== undefined && !["as", "agentType", "model"].includes(key));
}
