import type { Program } from "../base/protocol.ts";
import type { WasmApi } from "./quickjs.ts";

declare const WebAssembly: WasmApi;

/** Takes an input and returns the report, both as text. After a report of a limit, it must not be used again. */
export type Machine = (input: string, deadline: number) => string;

type Export =
  | "malloc"
  | "free"
  | `QTS_${"NewRuntime" | "NewContext" | "RuntimeSetMaxStackSize" | "RuntimeEnableInterruptHandler" | "Eval" | "Call" | "ResolveException" | "GetUndefined" | "NewString" | "GetString" | "FreeCString" | "FreeValuePointer" | "ExecutePendingJob"}`;
type Emscripten = Record<`_${Export}`, (...args: number[]) => number> & { callbacks: object };
export type Loader = (options: object) => Promise<Emscripten>;

/**
 * One interpreter in a memory of its own. Nothing needs freeing: the memory goes when the machine is collected.
 * This function is also sent to workers as source, so it uses nothing from the module's scope.
 */
export async function createMachine(load: Loader, wasm: object, program: Program): Promise<Machine> {
  // QuickJS's own limit undercounts in this build, so the size of the memory is the limit.
  const maximum = Math.min(Math.max(Math.ceil(program.memoryBytes / 65536), 256), 32768);
  const memory = new WebAssembly.Memory({ initial: 256, maximum });
  const grow = memory.grow.bind(memory);
  let heap = Buffer.from(memory.buffer);
  let full = false;
  memory.grow = (pages) => {
    full = true;
    const before = grow(pages);
    full = false;
    heap = Buffer.from(memory.buffer);
    return before;
  };

  const c = await load({
    wasmMemory: memory,
    print() {},
    printErr() {},
    instantiateWasm(imports: { a: object }, done: (instance: object) => void) {
      // In the pinned build `a.m` is localtime, of which QuickJS reads only tm_gmtoff. Zero makes local time UTC.
      const m = (_time: bigint, tm: number): number => heap.writeInt32LE(0, tm + 36);
      done(new WebAssembly.Instance(wasm, { a: { ...imports.a, m } }));
    },
  });

  const halt = new Error("halt");
  let until = 0;
  c.callbacks = {
    // Throwing unwinds the interpreter itself. Its own interrupt becomes a rejection, which a script could catch.
    shouldInterrupt(): number {
      if (full || performance.now() > until) throw halt;
      return 0;
    },
  };
  const runtime = c._QTS_NewRuntime();
  const context = c._QTS_NewContext(runtime, 0);
  const nothing = c._QTS_GetUndefined();
  const slots = c._malloc(4 * (program.files.length + 1));
  // With more, the host's stack can run out first.
  c._QTS_RuntimeSetMaxStackSize(runtime, 128 * 1024);
  c._QTS_RuntimeEnableInterruptHandler(runtime);

  function withText(text: string, use: (pointer: number, bytes: number) => number): number {
    const bytes = Buffer.byteLength(text);
    const pointer = c._malloc(bytes + 1);
    if (!pointer) throw halt;
    heap[pointer + heap.write(text, pointer, bytes)] = 0;
    const value = use(pointer, bytes);
    c._free(pointer);
    return value;
  }

  /** The value of the source, or the error that it throws. */
  function evaluate(source: string, filename: string): number {
    const value = withText(filename, (name) =>
      withText(source, (text, bytes) => c._QTS_Eval(context, text, bytes, name, 0, 0)),
    );
    return c._QTS_ResolveException(context, value) || value;
  }

  function call(fn: number, ...args: number[]): number {
    for (const [index, arg] of args.entries()) heap.writeUInt32LE(arg, slots + 4 * index);
    const value = c._QTS_Call(context, fn, nothing, args.length, slots);
    const error = c._QTS_ResolveException(context, value);
    if (error) throw new Error(read(error));
    return value;
  }

  function read(value: number): string {
    const pointer = c._QTS_GetString(context, value);
    const text = heap.toString("utf8", pointer, heap.indexOf(0, pointer));
    c._QTS_FreeCString(context, pointer);
    c._QTS_FreeValuePointer(context, value);
    return text;
  }

  const newString = (pointer: number): number => c._QTS_NewString(context, pointer);
  let guest = 0;
  return (input, deadline) => {
    until = deadline;
    let end: object;
    try {
      guest ||= call(
        evaluate(program.runtime, "<sandbox>"),
        evaluate(program.prelude, "<prelude>"),
        ...program.files.map(({ code, filename }) => evaluate(code, filename)),
      );
      const text = withText(input, newString);
      c._QTS_FreeValuePointer(context, call(guest, text));
      c._QTS_FreeValuePointer(context, text);
      c._QTS_FreeValuePointer(context, c._QTS_ExecutePendingJob(runtime, -1, slots));
      const report = read(call(guest));
      if (full) throw halt;
      return report;
    } catch (error) {
      if (full) end = { kind: "memory" };
      else if (error === halt) end = { kind: "time" };
      else if (/call stack|stack overflow/.test(`${error}`)) end = { kind: "stack" };
      // Error sandbox-fault: The script's interpreter itself failed.
      else end = { kind: "threw", thrown: { code: "sandbox-fault", message: `the sandbox failed: ${error}` } };
    }
    return JSON.stringify({ requests: [], end });
  };
}
