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

/** One build of quickjs-emscripten, without its layer of handles. `machine.ts` relies on the layout of this very build. */
export function loadQuickJs(): QuickJs {
  if (!loaded) {
    const wasmPath = createRequire(import.meta.url).resolve("@jitl/quickjs-wasmfile-release-sync/wasm");
    loaded = {
      wasm: new WebAssembly.Module(readFileSync(wasmPath)),
      // Named by file, because a process with the `import` condition, as under vitest, would resolve the ES module.
      loaderPath: join(dirname(wasmPath), "emscripten-module.cjs"),
    };
  }
  return loaded;
}
