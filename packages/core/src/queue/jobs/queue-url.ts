import { WorkflowError } from "../../base/errors.ts";

const URL_FORM = "write it as postgres://user:password@host/database, with any / # ? or % in the password %-encoded";

/**
 * The connection strings to try, in order, so that `sslmode` means what it means to `psql`. Left to itself, `pg` reads
 * every mode that encrypts as `verify-full`, and never falls back.
 */
export function connectionStrings(given: string): string[] {
  const url = given.trim();
  if (!/^postgres(ql)?:\/\//i.test(url)) {
    // Error bad-queue-url: WORKFLOWS_QUEUE is not a Postgres URL.
    throw new WorkflowError("bad-queue-url", `WORKFLOWS_QUEUE is not a Postgres URL; ${URL_FORM}`);
  }
  const query = new URLSearchParams(/\?(.*)/.exec(url)?.[1]);
  const mode = query.getAll("sslmode").at(-1) ?? (query.has("ssl") ? undefined : process.env.PGSSLMODE);
  const withMode = (name: string): string =>
    `${url}${url.includes("?") ? "&" : "?"}uselibpqcompat=true&sslmode=${name}`;
  if (mode === "prefer" || mode === "allow") return [withMode("prefer"), withMode("disable")];
  return mode === "require" || (mode === "verify-ca" && query.has("sslrootcert")) ? [withMode(mode)] : [url];
}

export function lacksTls(message: string): boolean {
  return message.includes("does not support SSL");
}

/** The error has no cause, because that may quote the URL. */
export function explain(error: unknown, url: string): WorkflowError {
  if (error instanceof WorkflowError) return error;
  const { message, code = "" } = error as NodeJS.ErrnoException;
  if (code === "ERR_INVALID_URL" || error instanceof URIError) {
    return new WorkflowError("bad-queue-url", `WORKFLOWS_QUEUE cannot be read as a URL; ${URL_FORM}`);
  }
  const reason = (message || code || String(error)).replaceAll(url, "WORKFLOWS_QUEUE");
  // Error queue-unavailable: The queue's database cannot be used.
  return new WorkflowError("queue-unavailable", `cannot use the queue's database: ${reason}; ${remedy(reason, code)}`);
}

function remedy(reason: string, code: string): string {
  if (/CERT|UNABLE_TO_(GET_ISSUER|VERIFY)/.test(code)) {
    return "give WORKFLOWS_QUEUE the server's authority with sslrootcert=<file> and the host that its certificate names, or encrypt without verifying with sslmode=require";
  }
  if (lacksTls(reason)) return "turn ssl on in Postgres, or take sslmode out of WORKFLOWS_QUEUE";
  if (/no encryption|SSL off/.test(reason))
    return "if the server insists on TLS, add sslmode=require to WORKFLOWS_QUEUE";
  if (code === "ENOENT") return "check the files that WORKFLOWS_QUEUE names";
  return "check WORKFLOWS_QUEUE, and that Postgres is running";
}
