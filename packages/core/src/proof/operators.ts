// The small faults that can be made in a line of source code. Only a run with mutants loads this, and the parser.
import { createRequire } from "node:module";
import type * as TreeSitter from "@vscode/tree-sitter-wasm";

type Node = TreeSitter.Node;

/** The text from `start` to `end` of the file becomes `text`. */
export interface Fault {
  line: number;
  start: number;
  end: number;
  text: string;
  /** Where the function around it starts. */
  owner: number;
}

const GRAMMARS: Record<string, string> = {
  ...{ js: "javascript", jsx: "javascript", mjs: "javascript", cjs: "javascript" },
  ...{ ts: "typescript", mts: "typescript", cts: "typescript", tsx: "tsx" },
  ...{ py: "python", go: "go", rs: "rust", java: "java", cs: "c-sharp", rb: "ruby", php: "php" },
  ...{ c: "cpp", h: "cpp", cc: "cpp", cpp: "cpp", cxx: "cpp", hpp: "cpp" },
};
const NOTHING: Record<string, string> = {
  ...{ javascript: "null", typescript: "null", tsx: "null", python: "None", ruby: "nil", php: "null" },
};

const both = (pairs: string[][]): Map<string, string> =>
  new Map(pairs.flatMap(([one = "", other = ""]) => [[one, other] as const, [other, one] as const]));
/** A comparison becomes its opposite, since one that is off by one often does the same. */
const COMPARISONS = both([
  ["<", ">="],
  [">", "<="],
  ["==", "!="],
  ["===", "!=="],
  ["is", "is not"],
]);
const LOGIC = both([
  ["&&", "||"],
  ["and", "or"],
]).set("??", "&&");
const ARITHMETIC = both([
  ["+", "-"],
  ["*", "/"],
  ["+=", "-="],
  ["<<", ">>"],
])
  .set("%", "*")
  .set("//", "*");
const TRUTHS = both([
  ["true", "false"],
  ["True", "False"],
]);

const isOperator = ({ isNamed, parent }: Node): boolean =>
  !isNamed && /binary|comparison_operator|boolean_operator|assignment/.test(parent?.type ?? "");
const isText = (node: Node | null): boolean => /string/.test(node?.type ?? "");
const swap = (table: Map<string, string>) => (node: Node) => (isOperator(node) ? table.get(node.text) : undefined);

/** Each gives a node's new text. Of those that fit a line, the first is taken. */
const OPERATORS: ((node: Node, grammar: string) => string | false | undefined)[] = [
  swap(COMPARISONS),
  (node, grammar) => {
    const { parent, type, text } = node;
    if (!/^(if|elif|unless|ternary|conditional)/.test(parent?.type ?? "") || /^let_/.test(type)) return false;
    const not =
      grammar === "python" ? `not (${text})` : /^(parenthesized|condition_cl)/.test(type) ? `(!${text})` : `!(${text})`;
    return parent?.childForFieldName("condition")?.id === node.id && not;
  },
  swap(LOGIC),
  (node) => !node.parent?.text.match(/["'`]/) && swap(ARITHMETIC)(node),
  ({ isNamed, type, text }) => isNamed && /^(true|false|boolean)/.test(type) && TRUTHS.get(text),
  ({ isNamed, type, text }) =>
    isNamed && /number|integer|int_literal/.test(type) && /^(0|[1-9]\d{0,8})$/.test(text) && String(Number(text) + 1),
  (node) => {
    const isValue = isText(node) && !isText(node.parent) && /^(["'])[^\\]*\1$/.test(node.text);
    return (
      isValue &&
      !/^(pair|expression_statement|subscript)/.test(node.parent?.type ?? "") &&
      `${node.text[0]}x${node.text.slice(1)}`
    );
  },
  ({ parent, isNamed, text }, grammar) =>
    isNamed && parent?.type === "return_statement" && !/^(null|undefined|None|nil)$/.test(text) && NOTHING[grammar],
];

/** No test is expected to notice a fault in these, or the fault would not build. */
const LEFT_ALONE =
  /comment|(^|_)type($|_annotation|_alias|_arguments|_parameters)|^(interface|ambient|import|use|package|throw|raise|assert|decorator|enum_|token_tree|array_declarator|preproc_(include|def|call))|attribute_item|attribute_list|annotation$/;
const LOGS =
  /^(\w+[.:]+)*_?(log|logg(er|ing)|console|warn(ings)?|f?print(f|ln)?|puts|perror|debug|trace|require|import|panic|err(ors)?\.New|fmt\.Errorf|Err)\b/i;
const FUNCTION = /^(function|method|constructor)_?(declaration|definition|item)?$/;

const { Parser, Language }: typeof TreeSitter = createRequire(import.meta.url)("@vscode/tree-sitter-wasm");
const languages = new Map<string, Promise<TreeSitter.Language>>();
let started: Promise<void> | undefined;

export function grammarOf(path: string): string | undefined {
  const ending = /(?<!\.d)\.(\w+)$/.exec(path)?.[1] ?? "";
  return Object.hasOwn(GRAMMARS, ending) ? GRAMMARS[ending] : undefined;
}

/** At most one for each of `lines`, which count from 1. */
export async function faultsIn(source: string, grammar: string, lines: Set<number>): Promise<Fault[]> {
  started ??= Parser.init();
  await started;
  const file = createRequire(import.meta.url).resolve(`@vscode/tree-sitter-wasm/wasm/tree-sitter-${grammar}.wasm`);
  languages.set(grammar, languages.get(grammar) ?? Language.load(file));
  const parser = new Parser().setLanguage((await languages.get(grammar)) as TreeSitter.Language);
  const tree = parser.parse(source) as TreeSitter.Tree;
  const [first, last] = [Math.min(...lines), Math.max(...lines)];
  const best = new Map<number, Fault & { rank: number }>();
  const pending: [Node, number][] = [[tree.rootNode, 0]];
  for (const [node, around] of pending) {
    const line = node.startPosition.row + 1;
    if (line > last || node.endPosition.row + 1 < first || isLeftAlone(node)) continue;
    const owner = FUNCTION.test(node.type) ? line : around;
    for (const [rank, operator] of lines.has(line) && line === node.endPosition.row + 1 ? OPERATORS.entries() : []) {
      const text = rank < (best.get(line)?.rank ?? Infinity) && operator(node, grammar);
      if (text) best.set(line, { line, start: node.startIndex, end: node.endIndex, text, owner, rank });
    }
    for (const child of node.children) if (child) pending.push([child, owner]);
  }
  tree.delete();
  parser.delete();
  return [...best.values()].sort((a, b) => a.line - b.line);
}

function isLeftAlone(node: Node): boolean {
  const { type } = node;
  if (LEFT_ALONE.test(type) || (/call|invocation/.test(type) && LOGS.test(node.text))) return true;
  if (/assignment$|declarator$/.test(type) && /^[\W_]*version[\W_]*=/i.test(node.text)) return true;
  // Rust keeps tests in the source.
  const before = /^(mod|function)_item$/.test(type) ? node.previousNamedSibling : null;
  for (let one = before; one?.type === "attribute_item"; one = one.previousNamedSibling)
    if (/\b(test|bench)\b/.test(one.text)) return true;
  return false;
}
