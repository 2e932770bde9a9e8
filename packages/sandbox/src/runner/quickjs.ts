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

/** Takes one build out of quickjs-emscripten. Its main entry would load four, and a layer of handles that we do not use. */
export function loadQuickJs(): QuickJs {
  if (!loaded) {
    const { resolve } = createRequire(createRequire(import.meta.url).resolve("quickjs-emscripten"));
    const build = "@jitl/quickjs-wasmfile-release-sync";
    loaded = {
      wasm: new WebAssembly.Module(readFileSync(resolve(`${build}/wasm`))),
      // Named by file, because a process with the `import` condition, as under vitest, would resolve the ES module.
      loaderPath: join(dirname(resolve(`${build}/wasm`)), "emscripten-module.cjs"),
    };
  }
  return loaded;
}
