import type { ExtensionContext } from "@mariozechner/pi-coding-agent";
import type { Question } from "@workflows/core";
import type { RenderArguments } from "@workflows/core/flow";
import { messageOf } from "../base/errors.ts";
import { plain } from "../base/text.ts";
import { loadFromCore } from "../cli/locate.ts";

/** The other end is flow/load/render.ts in core, which has no native code. */
interface Loader {
  renderStep(renderer: Question["renderer"], args: RenderArguments): Promise<unknown>;
}

/** A `render` that asks nobody would give its refused answer for ever. */
const MAX_REFUSALS = 3;

/** Puts the questions of interactive steps through the steps' own `render`. */
export class Renderer {
  readonly #ctx: ExtensionContext;
  #refusals = 0;

  constructor(ctx: ExtensionContext) {
    this.#ctx = ctx;
  }

  /** Gives the answer as JSON, or `undefined` to leave the question open. */
  async ask({ renderer, request, violation }: Question): Promise<string | undefined> {
    const { ui, hasUI } = this.#ctx;
    const say = (text: string, level: "info" | "warning" | "error"): void =>
      hasUI ? ui.notify(plain(text), level) : void process.stderr.write(`${plain(text)}\n`);
    this.#refusals = violation ? this.#refusals + 1 : 0;
    if (violation) say(`The answer for ${renderer?.step} was not taken: ${violation}`, "warning");
    if (this.#refusals >= MAX_REFUSALS) {
      this.#refusals = 0;
      return undefined;
    }
    try {
      const write = (text: string): void => say(String(text), "info");
      return JSON.stringify(
        await loadFromCore<Loader>("render").renderStep(renderer, { request, ui, hasUI, mode: this.#mode(), write }),
      );
    } catch (error) {
      say(`The render of ${renderer?.step} failed, so the run still waits: ${messageOf(error)}`, "error");
      return undefined;
    }
  }

  /** Pi 0.73 does not tell its mode. */
  #mode(): RenderArguments["mode"] {
    const { mode, hasUI } = this.#ctx as { mode?: RenderArguments["mode"]; hasUI: boolean };
    const flag = process.argv.includes("--mode") ? process.argv[process.argv.indexOf("--mode") + 1] : undefined;
    return mode ?? (flag === "rpc" || flag === "json" ? flag : hasUI ? "tui" : "print");
  }
}
