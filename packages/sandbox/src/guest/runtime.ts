import type { GuestEnd, Input, Thrown } from "../base/protocol.ts";
import type { Linker } from "./linker.ts";
import type { Rejections } from "./rejections.ts";

type Call = (name: string, ...args: unknown[]) => Promise<unknown>;
type Convert = (value: unknown) => unknown;

interface Host {
  call: Call;
  converting(convert: Convert): Call;
  notify(name: string, ...args: unknown[]): void;
  convertResult?(result: unknown): unknown;
  libraryGlobals?: object;
}

type Settle = (value: unknown) => void;

/**
 * Runs in the guest, and holds every promise there, so that only text crosses the border.
 * The host calls the function that this returns with an input, runs the pending jobs, and calls it bare for the report.
 * `prelude` and `files` are errors when they did not compile.
 * A resume runs a step for every saved call, so a step makes few objects: each costs QuickJS microseconds.
 */
export function guestRuntime(
  toJson: (value: unknown, name: string) => string,
  rejections: Rejections | undefined,
  linker: Linker | undefined,
  prelude: ((host: Host, data: unknown) => object) | Error,
  ...files: ((() => Promise<unknown>) | Error)[]
): (input?: string) => string | undefined {
  const { parse, stringify } = JSON;
  // These four are by call id, and cleared when the call settles.
  const resolvers: (Settle | undefined)[] = [undefined];
  const rejecters: (Settle | undefined)[] = [undefined];
  const converters: (Convert | undefined)[] = [undefined];
  const errors: (Error | undefined)[] = [undefined];
  const heads: Record<string, string> = Object.create(null);
  const failedCalls = new Map<unknown, number>();
  let requests = "";
  let calls = 0;
  let open = 0;
  let untraced = 0;
  let anyFailed = false;
  let end: string | undefined;

  function finish(value: GuestEnd): void {
    end = stringify(value);
  }

  /** These are what a promise gives when it is used as its value. The last two have many other causes. */
  function mayLackAwait(text: string): boolean {
    if (/^TypeError: cannot read property .* of undefined$/.test(text)) return calls > 0;
    return open > 0 && /^TypeError: (.* is )?not (a function|iterable)$/.test(text);
  }

  function describe(value: unknown): Thrown {
    try {
      if (value instanceof Error) {
        const { name, message } = value;
        const stack = `${value.stack}\n${linker?.callSite(value) ?? ""}`;
        const call = failedCalls.get(value);
        if (call !== undefined) {
          return {
            code: String((value as { code?: string }).code ?? "call-failed"),
            message: String(message),
            stack,
            call,
          };
        }
        const code =
          // Error script-error: The script threw.
          /^(Internal|Syntax)Error$/.test(name) && message === "stack overflow"
            ? "script-stack-overflow"
            : "script-error";
        const text = name === "Error" && message ? String(message) : String(value);
        return {
          code,
          message: mayLackAwait(text) ? `${text}; the likely cause is a missing await before a call` : text,
          stack,
        };
      }
      if (typeof value === "string" && value) return { code: "script-error", message: value };
      const text = typeof value === "object" || value === "" ? stringify(value) : String(value);
      return { code: "script-error", message: `the script threw ${text}` };
    } catch {
      return { code: "script-error", message: "the script threw a value that cannot be printed; throw an Error" };
    }
  }

  function encode(name: string, args: unknown[]): string {
    let count = args.length;
    while (count > 0 && args[count - 1] === undefined) count--;
    heads[name] ??= `"name":${stringify(name)},"args":[`;
    let text = heads[name];
    for (let index = 0; index < count; index++) {
      const arg = args[index];
      if (index) text += ",";
      text += typeof arg === "string" ? stringify(arg) : toJson(arg, `argument ${index + 1} of ${name}`);
    }
    return `${text}]}`;
  }

  function keep(resolve: Settle, reject: Settle): void {
    resolvers[calls] = resolve;
    rejecters[calls] = reject;
  }

  function converting(convert?: Convert): Call {
    return (name, ...args) => {
      let text: string;
      try {
        text = encode(name, args);
      } catch (error) {
        anyFailed = true;
        return Promise.reject(error);
      }
      open++;
      requests += `,{"id":${++calls},${text}`;
      // Only an error made now has the author's line in its stack.
      errors[calls] = calls > untraced ? new Error() : undefined;
      converters[calls] = convert;
      const promise = new Promise(keep);
      return rejections ? rejections.watch(promise) : promise;
    };
  }

  const host: Host = {
    call: converting(),
    converting,
    notify(name, ...args) {
      const text = encode(name, args);
      requests += `,{${text}`;
    },
  };

  function returned(value: unknown): void {
    try {
      const result = host.convertResult ? host.convertResult(value) : value;
      end = `{"kind":"returned","result":${toJson(result, "the result")},"doubtful":`;
    } catch (error) {
      const thrown = describe(error);
      const message = thrown.message.replace("TypeError: ", "");
      // Error result-not-json: The script's result is not plain data.
      finish({ kind: "threw", thrown: thrown.code === "script-error" ? { code: "result-not-json", message } : thrown });
    }
  }

  function start(data: unknown): void {
    const threw = (error: unknown): void => finish({ kind: "threw", thrown: describe(error) });
    try {
      if (typeof prelude !== "function") throw prelude;
      const globals = prelude(host, data);
      Object.assign(globalThis, globals);
      const compiled = files.filter((file) => typeof file === "function");
      const broken = files.find((file) => typeof file !== "function");
      if (compiled.length < files.length) finish({ kind: "syntax", thrown: describe(broken) });
      else (linker?.run(compiled, host.libraryGlobals ?? globals) ?? compiled[0]?.())?.then(returned, threw);
    } catch (error) {
      threw(error);
    }
  }

  function audit(): void {
    const lost = rejections?.unhandled() ?? [];
    finish({ kind: "audited", unhandled: lost.map(describe) });
  }

  function reject(id: number, reason: object): void {
    const error = errors[id] ?? new Error();
    anyFailed = true;
    failedCalls.set(error, id);
    rejecters[id]?.(Object.assign(error, reason));
  }

  return (text) => {
    if (text === undefined) {
      const made = requests;
      requests = "";
      if (end === undefined && open > 0) return made;
      if (end === undefined) finish({ kind: "stuck" });
      // Jobs that run after the return can still make calls, so this is decided last.
      if (end?.endsWith(":")) end += `${anyFailed || open > 0}}`;
      return `{"requests":[${made.slice(1)}],"end":${end}}`;
    }
    const input: Input = parse(text);
    if (input[0] === "start") {
      untraced = input[1];
      start(input[2]);
    } else if (input[0] === "audit") audit();
    else {
      const id = input[0] === "reject" ? input[1] : input[0];
      const convert = converters[id];
      if (input[0] === "reject") reject(id, input[2]);
      else resolvers[id]?.(convert ? convert(input[1]) : input[1]);
      resolvers[id] = rejecters[id] = converters[id] = errors[id] = undefined;
      open--;
    }
    return undefined;
  };
}
