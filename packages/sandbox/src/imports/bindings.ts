import type { AnyNode, Identifier, Literal, Program } from "acorn";

/** A name that a file takes from another file, to use it or to export it again. */
export interface Binding {
  /** The name in this file. */
  as: string;
  /** The name in the other file, or `null` for its namespace. */
  name: string | null;
  specifier: string;
  /** The offset in this file. */
  at: number;
}

/** What the import and export statements of one file say. */
export interface Bindings {
  /** Every file that it names, in order. */
  needs: { specifier: string; at: number }[];
  imports: Binding[];
  reexports: Binding[];
  /** The specifiers of `export * from`. */
  stars: string[];
  /** The variable behind each export of its own. */
  exports: Map<string, string>;
}

/** The variable for an `export default` that has no name. */
export const DEFAULT_VARIABLE = "__defaultExport";

export function readBindings(program: Program): Bindings {
  const found: Bindings = { needs: [], imports: [], reexports: [], stars: [], exports: new Map() };
  for (const node of program.body) {
    const source = "source" in node ? node.source : undefined;
    const specifier = String(source?.value);
    const bind = (as: Identifier | Literal, name: string | null): Binding => ({
      as: nameOf(as),
      name,
      specifier,
      at: as.start,
    });
    if (source) found.needs.push({ specifier, at: source.start });

    if (node.type === "ImportDeclaration") {
      for (const one of node.specifiers) {
        if (one.type === "ImportSpecifier") found.imports.push(bind(one.local, nameOf(one.imported)));
        else found.imports.push(bind(one.local, one.type === "ImportDefaultSpecifier" ? "default" : null));
      }
    } else if (node.type === "ExportAllDeclaration") {
      if (node.exported) found.reexports.push(bind(node.exported, null));
      else found.stars.push(specifier);
    } else if (node.type === "ExportDefaultDeclaration") {
      found.exports.set("default", declaredBy(node)[0] as string);
    } else if (node.type === "ExportNamedDeclaration") {
      for (const name of declaredBy(node)) found.exports.set(name, name);
      for (const { local, exported } of node.specifiers) {
        if (source) found.reexports.push(bind(exported, nameOf(local)));
        else found.exports.set(nameOf(exported), nameOf(local));
      }
    }
  }
  return found;
}

/** The variables that a statement or a pattern declares. */
export function declaredBy(node: AnyNode | null | undefined): string[] {
  switch (node?.type) {
    case "ExportDefaultDeclaration": {
      const [name = DEFAULT_VARIABLE] = node.declaration.type === "Identifier" ? [] : declaredBy(node.declaration);
      return [name];
    }
    case "ExportNamedDeclaration":
      return declaredBy(node.declaration);
    case "FunctionDeclaration":
    case "ClassDeclaration":
      return declaredBy(node.id);
    case "VariableDeclaration":
      return node.declarations.flatMap(({ id }) => declaredBy(id));
    case "Identifier":
      return [node.name];
    case "ObjectPattern":
      return node.properties.flatMap((one) => declaredBy(one.type === "Property" ? one.value : one));
    case "ArrayPattern":
      return node.elements.flatMap(declaredBy);
    case "RestElement":
      return declaredBy(node.argument);
    case "AssignmentPattern":
      return declaredBy(node.left);
    default:
      return [];
  }
}

function nameOf(node: Identifier | Literal): string {
  return node.type === "Identifier" ? node.name : String(node.value);
}
