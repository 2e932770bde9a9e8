// The kernel refuses without saying who asked it to. These tell the agent and the user what happened.
import { homedir } from "node:os";
import { resolve } from "node:path";
import type { FileGuard } from "../../base/confinement.ts";
import { contains, destination } from "../../base/real-path.ts";
import { oneLine } from "../../base/text.ts";
import { type FileRules, hiddenBy } from "./file-rules.ts";

export interface Refusal {
  /** Completes "confinement refused". */
  what: string;
  /** What the user can do about it. */
  remedy: string;
}

/** What is known of a command that has ended. */
export interface Evidence {
  argv: readonly string[];
  cwd: string;
  /** The end of what it printed. */
  output: string;
  failed: boolean;
  /** As `host:port (reason)`. */
  connections: string[];
  files: FileRules;
  /** See `withheldVariables`. */
  withheld: ReadonlyMap<string, boolean>;
}

const add = (entry: string, key: string): string => `to allow it, add ${entry} to confine.${key}`;
const MOST = 5;

function refusedWrite(path: string, { denyWrite }: FileRules): Refusal {
  const fixed = denyWrite.some((rule) => contains(rule, path));
  const remedy = fixed ? "no key allows that" : add("its folder", "allowWrite");
  return { what: `a write to ${path}`, remedy };
}

function refusedRead(path: string, { chosen = [] }: FileRules): Refusal {
  const remedy = chosen.some((rule) => contains(rule, path))
    ? "to allow it, take it out of confine.denyRead"
    : "no key opens credentials or other runs, but confine.allowEnv can pass on a variable";
  return { what: `a read of ${path}`, remedy };
}

export function refusedRefs(refs: string[]): Refusal[] {
  const remedy = "only commits on the checked-out branch are kept; a script's sh can opt out with { confine: false }";
  return refs
    .slice(0, MOST)
    .map((ref) => ({ what: `to keep the change to ${ref === "config" ? "Git's config" : ref}`, remedy }));
}

export function refusalsOf({ argv, cwd, output, failed, connections, files, withheld }: Evidence): Refusal[] {
  const command = argv.join(" ");
  const hosts = [...new Set(connections)].map((entry): Refusal => {
    const [, host = entry, port = "", reason = ""] = /^(\S+):(\d+) \((.*)\)$/.exec(entry) ?? [];
    const address = /^(80|443)$/.test(port) ? host : `${host}:${port}`;
    const wanted = reason.startsWith("resolved") ? `its IP address, since it ${reason},` : `"${address}"`;
    return { what: `a connection to ${host}:${port}`, remedy: add(wanted, "allowHosts") };
  });
  const lines = output.split("\n").map((line) => line.slice(0, 1000));
  const writes = lines
    .filter((line) => /read-only file system|could not (write|lock) config file/i.test(line))
    .map((line): Refusal => {
      if (/config file/.test(line)) return { what: "a change to Git's config", remedy: "no key allows that" };
      const [, quoted, bare] = /['"‘`]([^'"’`]*\/[^'"’`]*)['"’`]|(?:: |create )([^:]+): Read-only/.exec(line) ?? [];
      const path = quoted ?? bare?.replace(/^cannot \w+ |['‘’]/g, "");
      if (path?.startsWith("/")) return refusedWrite(path, files);
      return { what: `a write (${oneLine(line, 200)})`, remedy: add("its folder", "allowWrite") };
    });
  const named = command.replace(/(?<![\w/])(~|\$HOME|\$\{HOME\})(?=\/)/g, homedir) + output;
  // A hidden folder looks empty, so its name is the only trace. That of the runs is also a part of the worktree's.
  const reads = files.denyRead.filter((rule) => {
    const spellings = [rule, ...(contains(cwd, rule) ? [rule.slice(cwd.length + 1)] : [])];
    const mentions = spellings.flatMap((spelling) => named.split(spelling).slice(1, 100));
    return mentions.some(
      (rest) => !/^[\w.-]/.test(rest) && hiddenBy(files, resolve(rule + /^[\w./-]*/.exec(rest)?.[0])),
    );
  });
  // Source code that a command merely shows names variables too.
  const words = new Set(failed ? `${command} ${output}`.match(/\w+/g) : command.match(/(?<=\$\{?|env[. ])\w+/g));
  const variables = [...withheld]
    .filter(([name]) => words.has(name))
    .map(([name, allowable]) => ({
      what: `the variable ${name}`,
      remedy: allowable ? add(`"${name}"`, "allowEnv") : "a provider's key is never passed on",
    }));
  const sockets = lines.some((line) =>
    /\b(listen|connect) EPERM|(socket|\.sock\b).*operation not permitted/i.test(line),
  )
    ? [{ what: "a Unix socket", remedy: "to allow it, set confine.allowSockets to true" }]
    : [];
  return [hosts, writes, reads.map((path) => refusedRead(path, files)), variables, sockets].flatMap((kind) =>
    kind.slice(0, MOST),
  );
}

/** For the agent, who cannot change the rules. */
export function noteOf(refusals: Refusal[]): string {
  const lines = new Set(refusals.map(({ what }) => `[This run is confined, which refused ${what}.]\n`));
  const advice =
    "[Stay in the working folder and $TMPDIR. If the task needs more, say so: only the user can allow it.]\n";
  return lines.size === 0 ? "" : `${[...lines].join("")}${advice}`;
}

/** `rules` is asked at each use, since files come and go. */
export function fileGuard(rules: () => FileRules, report: (refusal: Refusal) => void): FileGuard {
  function refuse(refusal: Refusal): never {
    report(refusal);
    throw new Error(noteOf([refusal]).trim());
  }
  function readable(path: string, files: FileRules = rules()): string {
    const real = destination(path);
    // The tools run in our process, so its environment is there.
    return contains("/proc", real) || hiddenBy(files, real) ? refuse(refusedRead(real, files)) : real;
  }
  return {
    readable: (path) => readable(path),
    writable(path) {
      const files = rules();
      const real = destination(path);
      const within = (folders: string[]): boolean => folders.some((folder) => contains(folder, real));
      return within(files.allowWrite) && !within(files.denyWrite)
        ? readable(real, files)
        : refuse(refusedWrite(real, files));
    },
  };
}
