import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";

/** What a thread needs to make interpreters. It can be sent to a worker. */
export interface QuickJs {
  wasm: object;
  loaderPath: string;
}

// Node's own types leave WebAssembly to the DOM library.
export interface WasmApi {
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object, imports: object) => object;
  Memory: new (pages: { initial: number; maximum: number }) => { buffer: ArrayBuffer; grow(pages: number): number };
}
declare const WebAssembly: WasmApi;

let loaded: QuickJs | undefined;

/**
 * With V8's own budget, the mere reading of a script sets its optimiser to work on QuickJS's parser, and a short process
 * then waits for that at its exit. The budget is read when a module is made. It is put back at once, since cached
 * code is only valid under the flags that it was made with.
 */
function compileForShortWork(bytes: Uint8Array): object {
  const { setFlagsFromString } = process.getBuiltinModule("node:v8");
  setFlagsFromString("--wasm-tiering-budget=200000000");
  try {
    return new WebAssembly.Module(bytes);
  } finally {
    setFlagsFromString("--wasm-tiering-budget=13000000");
  }
}

/** One build of quickjs-emscripten, without its layer of handles. `machine.ts` relies on the layout of this very build. */
export function loadQuickJs({ forLongWork = false }: { forLongWork?: boolean } = {}): QuickJs {
  if (!loaded) {
    const wasmPath = createRequire(import.meta.url).resolve("@jitl/quickjs-wasmfile-release-sync/wasm");
    const bytes = readFileSync(wasmPath);
    loaded = {
      wasm: forLongWork ? new WebAssembly.Module(bytes) : compileForShortWork(bytes),
      // Named by file, because a process with the `import` condition, as under vitest, would resolve the ES module.
      loaderPath: join(dirname(wasmPath), "emscripten-module.cjs"),
    };
  }
  return loaded;
}
