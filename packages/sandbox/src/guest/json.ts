/** Runs in the guest. Returns a `JSON.stringify` that throws where the built-in one would silently lose a value. */
export function strictJson(): (value: unknown, name: string) => string {
  const { stringify } = JSON;
  const tagOf = Object.prototype.toString;
  type Fault = { path: string; what: string };

  function find(value: unknown, parents: Set<unknown>): Fault | undefined {
    const type = typeof value;
    if (type === "string" || type === "boolean" || value === undefined || value === null) return undefined;
    if (type === "number") return Number.isFinite(value) ? undefined : { path: "", what: `${value}` };
    if (type !== "object") return { path: "", what: type === "bigint" ? "a BigInt" : `a ${type}` };
    if (parents.has(value)) return { path: "", what: "a circular reference" };
    const object = value as Record<string, unknown>;
    if (typeof object.toJSON === "function") {
      const plain: unknown = object.toJSON();
      parents.add(value);
      const fault = find(plain, parents);
      parents.delete(value);
      return fault;
    }
    const tag = tagOf.call(value).slice(8, -1);
    if (tag === "Promise") return { path: "", what: "a promise; add the missing await" };
    if (tag === "Error") return { path: "", what: "an Error; use its message" };
    if (tag !== "Object" && tag !== "Array") return { path: "", what: `a ${tag}; use an array or a plain object` };
    parents.add(value);
    for (const key of Object.keys(object)) {
      const child = object[key];
      const fault = typeof child === "string" ? undefined : find(child, parents);
      if (!fault) continue;
      const step = tag === "Array" ? `[${key}]` : /^[A-Za-z_$][\w$]*$/.test(key) ? `.${key}` : `[${stringify(key)}]`;
      return { path: step + fault.path, what: fault.what };
    }
    parents.delete(value);
    return undefined;
  }

  /** A command's words, which are the most common argument. */
  function isWords(value: unknown): boolean {
    if (!Array.isArray(value) || "toJSON" in value) return false;
    for (let index = 0; index < value.length; index++) if (typeof value[index] !== "string") return false;
    return true;
  }

  return (value, name) => {
    const fault = isWords(value) ? undefined : find(value, new Set());
    if (fault)
      throw new TypeError(
        `${name} is not JSON: ${fault.path ? `${name === "the result" ? "result" : "value"}${fault.path}` : "it"} is ${fault.what}`,
      );
    return stringify(value) ?? "null";
  };
}
