import { describeError } from "../../base/errors.ts";

type Trial = "install" | "setup" | "check" | "tests" | "item";

export interface Diagnosis {
  name: "node" | "sqlite" | "runs" | "git" | "identity" | "config" | "model" | "gh" | "confine" | Trial;
  /** A `warning` is about something that only some runs need. */
  status: "ok" | "warning" | "failed";
  /** What was found and, unless that is `ok`, the remedy. */
  message: string;
}

/** `look` gives what it found, or throws the problem with its remedy. */
export async function diagnose(
  name: Diagnosis["name"],
  look: () => string | Promise<string>,
  otherwise: Diagnosis["status"] = "failed",
): Promise<Diagnosis> {
  try {
    return { name, status: "ok", message: await look() };
  } catch (error) {
    return { name, status: otherwise, message: describeError(error).message };
  }
}
