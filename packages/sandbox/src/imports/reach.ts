import type { AnyNode } from "acorn";
import { keyOf, nodesOf } from "../syntax/tree.ts";
import { declaredBy } from "./bindings.ts";
import type { LinkedFile, Origin } from "./link.ts";

/** The top-level statements of each file that can run. That is all but the imported declarations that nothing mentions. */
export function reachableCode(files: LinkedFile[]): Map<LinkedFile, Set<AnyNode>> {
  const reached = new Map(files.map((file) => [file, new Set<AnyNode>()]));
  const declarations = new Map(files.map((file) => [file, declarationsOf(file)]));
  const script = files.at(-1) as LinkedFile;
  const pending: [LinkedFile, AnyNode][] = [];

  function take(file: LinkedFile, statement: AnyNode | undefined): void {
    if (!statement || reached.get(file)?.has(statement)) return;
    reached.get(file)?.add(statement);
    pending.push([file, statement]);
  }

  function use({ from, variable }: Origin, member?: string): void {
    if (variable !== null) take(from, declarations.get(from)?.get(variable));
    else for (const [name, origin] of from.exports) if ((member ?? name) === name) use(origin);
  }

  for (const file of files) {
    for (const statement of file.program.body) {
      const isCode = !/^(Import|Export)/.test(statement.type);
      if (isCode && (file === script || declaredBy(statement).length === 0)) take(file, statement);
    }
  }
  for (const origin of script.imports.values()) if (origin.variable !== null) use(origin);
  for (const [file, statement] of files.length > 1 ? pending : []) {
    for (const [name, member] of mentions(statement)) {
      use(file.imports.get(name) ?? { from: file, variable: name }, member);
    }
  }
  return reached;
}

function declarationsOf({ program }: LinkedFile): Map<string, AnyNode> {
  return new Map(program.body.flatMap((statement) => declaredBy(statement).map((name) => [name, statement] as const)));
}

/** The variables in a statement, with `b` for `a.b`. A local variable counts too, which can only add to what is reached. */
function* mentions(statement: AnyNode): Generator<[name: string, member?: string]> {
  const keys = new Set<AnyNode>();
  const members = new Map<AnyNode, string | undefined>();
  for (const node of nodesOf(statement)) {
    if (node.type === "MemberExpression") {
      members.set(node.object, keyOf(node.property, node.computed));
      if (!node.computed) keys.add(node.property);
    }
    if (node.type === "Property" && !node.computed && !node.shorthand) keys.add(node.key);
    if (node.type === "Identifier" && !keys.has(node)) yield [node.name, members.get(node)];
  }
}
