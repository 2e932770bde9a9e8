import type { ExtensionAPI, ExtensionContext } from "@mariozechner/pi-coding-agent";
import type { Question } from "@workflows/core";
import { modelOf, type Place, trustOf } from "../base/place.ts";
import { Catalog } from "../run/catalog.ts";
import { Dialogs } from "./dialogs.ts";
import { Renderer } from "./render.ts";

/** What the tool and the command share for as long as Pi keeps this copy of the extension. */
export class Session {
  readonly pi: ExtensionAPI;
  readonly catalog: Catalog = new Catalog();
  readonly #ending = new AbortController();
  readonly ended: AbortSignal = this.#ending.signal;
  readonly #pending = new Set<Promise<unknown>>();
  #open?: { ctx: ExtensionContext; trusted?: boolean; dialogs: Dialogs };

  constructor(pi: ExtensionAPI) {
    this.pi = pi;
  }

  /** `undefined` before the start and after the end, when any use of it would throw. */
  get ctx(): ExtensionContext | undefined {
    return this.#open?.ctx;
  }

  open(ctx: ExtensionContext): void {
    const renderer = new Renderer(ctx);
    const dialogs = new Dialogs(ctx.ui, (question) => renderer.ask(question));
    this.#open = { ctx, trusted: this.#open ? this.#open.trusted : trustOf(ctx), dialogs };
  }

  place(ctx: ExtensionContext): Place {
    // A custom host need not announce the start of its session.
    if (!this.#open && !this.ended.aborted) this.open(ctx);
    return { cwd: ctx.cwd, trusted: this.#open?.trusted, model: modelOf(ctx) };
  }

  async ask(heading: string, question: Question, ...signals: (AbortSignal | undefined)[]): Promise<string | undefined> {
    if (!this.#open || !(this.#open.ctx.hasUI || question.renderer)) return undefined;
    return this.#open.dialogs.ask(
      heading,
      question,
      AbortSignal.any([...signals.flatMap((signal) => signal ?? []), this.ended]),
    );
  }

  /** Makes the end of the session wait for `work`, which must stop when `ended` aborts. */
  outlast<T>(work: Promise<T>): Promise<T> {
    this.#pending.add(work);
    return work.finally(() => this.#pending.delete(work));
  }

  async close(): Promise<void> {
    this.#ending.abort();
    await Promise.allSettled(this.#pending);
    this.#open = undefined;
  }
}
