// Node gives a child sockets for its output, and Linux refuses to open those as /dev/stdout or /dev/stderr. Test
// scripts do that, so they need a real pipe, which Node has no call for.

import { constants, mkdtempSync, openSync, rmSync } from "node:fs";
import { Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execFileSync } from "../base/on-demand.ts";

export interface OutputPipe {
  reader: Socket;
  /** The descriptor for the child, which the caller closes once the child has it. */
  writer: number;
}

type Ends = [reader: number, writer: number];

/** Making them takes a process, for which the whole run waits. */
const AT_ONCE = 8;
const spare: Ends[] = [];

export function outputPipe(): OutputPipe {
  if (spare.length === 0) makePipes();
  const [fd, writer] = spare.pop() as Ends;
  return { writer, reader: new Socket({ fd, writable: false }) };
}

/** For a child's input. The child gets both descriptors, and the caller then closes `reader` and ends `stream`. */
export function inputPipe(): { reader: number; writer: number; stream: Socket } {
  if (spare.length === 0) makePipes();
  const [reader, writer] = spare.pop() as Ends;
  return { reader, writer, stream: new Socket({ fd: writer, readable: false }) };
}

function makePipes(): void {
  const folder = mkdtempSync(join(tmpdir(), "workflows-pipe-"));
  const paths = Array.from({ length: AT_ONCE }, (_, index) => join(folder, String(index)));
  try {
    execFileSync("/bin/sh", ["-c", 'command -p mkfifo "$@"', "sh", ...paths]);
    for (const path of paths) {
      spare.push([openSync(path, constants.O_RDONLY | constants.O_NONBLOCK), openSync(path, constants.O_WRONLY)]);
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
}
