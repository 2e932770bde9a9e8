import { stripVTControlCharacters } from "../../base/on-demand.ts";

const START_BYTES = 2000;
const END_BYTES = 8000;

/** Keeps the start and the end of any amount of output. A compiler's first error is at one, and a summary at the other. */
export class OutputEnds {
  #start: Buffer = Buffer.alloc(0);
  #end: Buffer = Buffer.alloc(0);
  #dropped = 0;

  add(chunk: Buffer): void {
    const room = START_BYTES - this.#start.length;
    if (room > 0) this.#start = Buffer.concat([this.#start, chunk.subarray(0, room)]);
    const rest = Buffer.concat([this.#end, chunk.subarray(room)]);
    this.#end = rest.subarray(-END_BYTES);
    this.#dropped += rest.length - this.#end.length;
  }

  text(): string {
    const gap = Buffer.from(this.#dropped > 0 ? `\n[${this.#dropped} bytes left out]\n` : "");
    return stripVTControlCharacters(Buffer.concat([this.#start, gap, this.#end]).toString());
  }
}
