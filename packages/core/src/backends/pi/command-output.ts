import { randomBytes } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { megabytes } from "../../base/limits.ts";
import { truncateTail } from "./sdk.ts";

/** A little under Pi's own limits, which the notes after the output must not pass either. */
const SHOWN = { maxLines: 1990, maxBytes: 45 * 1024 };

/** How much of each end is kept. */
const END_BYTES = 4 * 1024 * 1024;

/** Keeps the two ends of what a command prints. */
export class CommandOutput {
  readonly #dir?: string;
  readonly #head: Buffer[] = [];
  readonly #tail: Buffer[] = [];
  #tailBytes = 0;
  #bytes = 0;

  constructor(dir: string | undefined) {
    this.#dir = dir;
  }

  add(chunk: Buffer): void {
    const room = Math.max(0, END_BYTES - this.#bytes);
    this.#bytes += chunk.length;
    if (room > 0) this.#head.push(chunk.subarray(0, room));
    if (room >= chunk.length) return;
    this.#tail.push(chunk.subarray(room));
    this.#tailBytes += chunk.length - room;
    if (this.#tailBytes < 2 * END_BYTES) return;
    this.#tail.push(Buffer.concat(this.#tail.splice(0)).subarray(-END_BYTES));
    this.#tailBytes = END_BYTES;
  }

  /** The text for the model. If that is not all of the output, it names a file with more. */
  end(): string {
    const tail = Buffer.concat(this.#tail).subarray(-END_BYTES);
    const dropped = Math.max(0, this.#bytes - 2 * END_BYTES);
    const gap = Buffer.from(dropped > 0 ? `\n[${dropped} bytes are left out here]\n` : "");
    const kept = Buffer.concat([...this.#head, gap, tail]);
    const { content, truncated } = truncateTail(kept.subarray(-2 * SHOWN.maxBytes).toString(), SHOWN);
    if (!truncated) return content;

    const what = dropped > 0 ? `Its first and last ${megabytes(END_BYTES)}` : "Full output";
    return `${content}\n\n[Showing the end of ${this.#bytes} bytes of output. ${what}: ${this.#save(kept)}]`;
  }

  #save(output: Buffer): string {
    if (this.#dir === undefined) return "not saved";
    const path = join(this.#dir, `${randomBytes(6).toString("hex")}.log`);
    try {
      mkdirSync(this.#dir, { recursive: true, mode: 0o700 });
      writeFileSync(path, output);
      return path;
    } catch (error) {
      return `not saved (${(error as Error).message})`;
    }
  }
}
