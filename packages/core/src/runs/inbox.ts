// Only the holder of a run's lock writes its journal, so others leave their messages in a folder, one file each.
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describeError, errorCode, WorkflowError } from "../base/errors.ts";
import type { RunPaths } from "../base/paths.ts";
import type { Mailbox, Message } from "../engine/messages.ts";

/** A holder that has not read its inbox by now is frozen or busy. The message waits for it. */
export const PICK_UP_MS = 10_000;

export function postMessage({ inbox }: RunPaths, message: Message): void {
  const draft = join(inbox, `${message.id}.new`);
  try {
    mkdirSync(inbox, { recursive: true, mode: 0o700 });
    writeFileSync(draft, JSON.stringify({ sentAt: performance.timeOrigin + performance.now(), message }), {
      flush: true,
    });
    renameSync(draft, join(inbox, `${message.id}.json`));
  } catch (cause) {
    const remedy = "check its permissions and the free space on its disk";
    throw new WorkflowError("cannot-write", `cannot write in ${inbox} (${describeError(cause).message}); ${remedy}`, {
      cause,
    });
  }
}

export function mailboxOf({ inbox }: RunPaths): Mailbox {
  return {
    read: () =>
      (existsSync(inbox) ? readdirSync(inbox) : [])
        .filter((name) => /^[\w-]+\.json$/.test(name))
        .flatMap((name) => readLetter(join(inbox, name)))
        .sort((a, b) => a.sentAt - b.sentAt)
        .map(({ message }) => message),
    remove: (id) => rmSync(join(inbox, `${id}.json`), { force: true }),
  };
}

function readLetter(file: string): { sentAt: number; message: Message }[] {
  try {
    return [JSON.parse(readFileSync(file, "utf8"))];
  } catch (error) {
    if (errorCode(error) === "ENOENT") return []; // Its sender has taken it back.
    const message = `cannot read the message ${file} (${describeError(error).message}); remove it, and send it again`;
    throw new WorkflowError("store-damaged", message, { cause: error });
  }
}
