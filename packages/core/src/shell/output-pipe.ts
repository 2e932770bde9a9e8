// Node gives a child sockets for its output, and Linux refuses to open those as /dev/stdout or /dev/stderr. Test
// scripts do that, so they need a real pipe, which Node has no call for.
import { execFileSync } from "node:child_process";
import { constants, mkdtempSync, openSync, rmSync } from "node:fs";
import { Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";

export interface OutputPipe {
  reader: Socket;
  /** The descriptor for the child, which the caller closes once the child has it. */
  writer: number;
}

export function outputPipe(): OutputPipe {
  const folder = mkdtempSync(join(tmpdir(), "workflows-pipe-"));
  const path = join(folder, "output");
  try {
    execFileSync("/bin/sh", ["-c", 'command -p mkfifo "$0"', path]);
    const fd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    return { writer: openSync(path, constants.O_WRONLY), reader: new Socket({ fd, writable: false }) };
  } finally {
    rmSync(folder, { recursive: true });
  }
}
