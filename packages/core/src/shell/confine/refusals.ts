// The kernel refuses without saying who asked it to. These tell the agent and the user what happened.

import { homedir } from "node:os";
import { resolve } from "node:path";
import type { LeftBehind } from "@workflows/git";
import type { FileGuard } from "../../base/confinement.ts";
import { contains, destination } from "../../base/real-path.ts";
import type { CommandOptions, CommandOutcome } from "../../base/shell.ts";
import { oneLine } from "../../base/text.ts";
import { settingsIn } from "./credentials.ts";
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
  /** The machine's sockets that it could not see. */
  sockets: string[];
  /** See `withheldVariables`. */
  withheld: ReadonlyMap<string, boolean>;
}

const add = (entry: string, key: string): string => `to allow it, add ${entry} to confine.${key}`;
const NO_KEY = "no key allows that";
const MOST = 5;
const SCANNED_CHARS = 32_000;

function refusedWrite(path: string, { denyWrite, denyRead }: FileRules): Refusal {
  const fixed = [...denyWrite, ...denyRead].some((rule) => contains(rule, path));
  return { what: `a write to ${path}`, remedy: fixed ? NO_KEY : add("its folder", "allowWrite") };
}

function refusedRead(path: string, { chosen = [] }: FileRules): Refusal {
  const remedy = chosen.some((rule) => contains(rule, path))
    ? "to allow it, take it out of confine.denyRead"
    : "no key opens credentials or other runs, but confine.allowEnv can pass on a variable";
  return { what: `a read of ${path}`, remedy };
}

export function refusedRefs(left: LeftBehind[]): Refusal[] {
  const byScript = "in a script's sh, with { confine: false }";
  return left.slice(0, MOST).map(({ name, kept }) => {
    if (name === "config")
      return { what: "to keep the change to Git's config", remedy: `make it in your checkout, or ${byScript}` };
    const remedy = kept ? `its commit is saved as ${kept}` : `only the run's branch is kept, so make it ${byScript}`;
    return { what: `to keep the change to ${name}`, remedy };
  });
}

export function refusalsOf(evidence: Evidence): Refusal[] {
  const lines = evidence.output.split("\n").map((line) => line.slice(0, 1000));
  const kinds = [hosts, loopback, lookUps, writes, reads, variables, logins, sockets];
  return kinds.flatMap((kind) => kind(evidence, lines).slice(0, MOST));
}

function hosts({ connections }: Evidence): Refusal[] {
  return [...new Set(connections)].map((entry) => {
    const [, host = entry, port = "", reason = ""] = /^(\S+):(\d+) \((.*)\)$/.exec(entry) ?? [];
    const address = /^(80|443)$/.test(port) ? host : `${host}:${port}`;
    const wanted = reason.startsWith("resolved") ? `its IP address, since it ${reason},` : `"${address}"`;
    return { what: `a connection to ${host}:${port}`, remedy: add(wanted, "allowHosts") };
  });
}

/** The proxy never hears of these. Unless the machine listens on the port, the command would have failed anyway. */
function loopback({ argv, output }: Evidence, lines: string[]): Refusal[] {
  const failures = lines.filter((line) => /ECONNREFUSED|connection refused|failed to connect/i.test(line));
  const named = failures.join("\n").match(/(?<=(?:localhost|127\.0\.0\.1|::1)\W{1,4}(?:port[ =])?)\d+/g);
  // Python's own error does not say where it tried.
  const around = [argv.join(" "), output, ...Object.values(process.env)].join("\n").match(/\b\d{4,5}\b/g);
  const ports = new Set(failures.length > 0 ? (named ?? around) : []);
  if (ports.size === 0) return [];
  const table = settingsIn("/proc/net/tcp") + settingsIn("/proc/net/tcp6");
  const open = new Set(table.match(/\w{4}(?= 0+:0000 0A )/g)?.map((port) => String(Number.parseInt(port, 16))));
  return [...ports]
    .filter((port) => open.has(port))
    .map((port) => ({
      what: `a connection to port ${port} of the machine, as each command has a loopback of its own`,
      remedy: add(`"localhost:${port}"`, "allowHosts"),
    }));
}

/** Only the proxy can look up a name. */
function lookUps({ output }: Evidence): Refusal[] {
  const names = new Set(output.match(/(?<=getaddrinfo EAI_AGAIN |Could not resolve host(?:name|:) )[\w.-]+/g));
  const proxied = "have the program use $HTTPS_PROXY (Node.js does with NODE_USE_ENV_PROXY=1)";
  return [...names].map((name) => ({
    what: `a connection to ${name} that did not go through the proxy`,
    remedy: `to allow it, ${proxied}, and add "${name}" to confine.allowHosts`,
  }));
}

function writes({ files, output }: Evidence): Refusal[] {
  return refusedWrites(output, (path) => refusedWrite(path, files), add("its folder", "allowWrite"));
}

/** `remedy` is for a write whose path the output does not give. */
export function refusedWrites(output: string, atPath: (path: string) => Refusal, remedy: string): Refusal[] {
  return output
    .split("\n")
    .map((line) => line.slice(0, 1000))
    .filter((line) => /read-only file system|could not (write|lock) config file/i.test(line))
    .slice(0, MOST)
    .map((line) => {
      if (/config file/.test(line)) return { what: "a change to Git's config", remedy: NO_KEY };
      const path = (/['"‘`](\/[^'"’`]*)['"’`]/.exec(line) ??
        /(?:: |create |open |mkdir )(\/[^:]+): read-only/i.exec(line))?.[1];
      return path ? atPath(path) : { what: `a write (${oneLine(line, 200)})`, remedy };
    });
}

/** A hidden folder looks empty, so its name is the only trace. That of the runs is also a part of the worktree's. */
function reads({ argv, cwd, output, files }: Evidence): Refusal[] {
  const named = argv.join(" ").replace(/(?<![\w/])(~|\$HOME|\$\{HOME\})(?=\/)/g, homedir) + output;
  const mentioned = files.denyRead.filter((rule) => {
    const spellings = [rule, ...(contains(cwd, rule) ? [rule.slice(cwd.length + 1)] : [])];
    const mentions = spellings.flatMap((spelling) => named.split(spelling).slice(1, 100));
    return mentions.some(
      (rest) => !/^[\w.-]/.test(rest) && hiddenBy(files, resolve(rule + /^[\w./-]*/.exec(rest)?.[0])),
    );
  });
  return mentioned.map((path) => refusedRead(path, files));
}

function variables({ argv, output, failed, withheld }: Evidence): Refusal[] {
  const command = argv.join(" ");
  // Source code that a command merely shows names variables too.
  const words = new Set(failed ? `${command} ${output}`.match(/\w+/g) : command.match(/(?<=\$\{?|env[. ])\w+/g));
  return [...withheld]
    .filter(([name]) => words.has(name))
    .map(([name, allowable]) => ({
      what: `the variable ${name}`,
      remedy: allowable ? add(`"${name}"`, "allowEnv") : "a provider's key is never passed on",
    }));
}

/** The package manager would advise logging in again, which changes nothing. */
function logins({ output, failed }: Evidence): Refusal[] {
  if (!failed || !/\b(E401|ENEEDAUTH|ERR_PNPM_FETCH_401)\b/.test(output)) return [];
  const remedy = `to allow it, write the token as \${NPM_TOKEN} in .npmrc, and add that variable to confine.allowEnv`;
  return [{ what: "the login to the npm registry", remedy }];
}

/** Most clients name the socket that they cannot reach. */
function sockets({ argv, output, failed, sockets: hidden }: Evidence): Refusal[] {
  const named = `${argv.join(" ")}\n${output}`;
  const remedy = "to allow it, set confine.allowSockets to true";
  return hidden
    .filter((path) => failed && named.includes(path))
    .map((path) => ({ what: `a connection to the machine's socket ${path}`, remedy }));
}

/** Keeps the end of what a command prints, and adds to that what it was refused. */
export async function withRefusals(
  { onOutput }: CommandOptions,
  run: (onOutput: CommandOptions["onOutput"]) => Promise<CommandOutcome>,
  find: (outcome: CommandOutcome, output: string) => Refusal[],
): Promise<CommandOutcome> {
  let streamed = "";
  const listen = (chunk: Buffer): void => {
    streamed = (streamed + chunk.subarray(-SCANNED_CHARS).toString()).slice(-SCANNED_CHARS);
    onOutput?.(chunk);
  };
  const outcome = await run(onOutput && listen);
  const output = [streamed, outcome.stdout, outcome.stderr].map((text) => text.slice(-SCANNED_CHARS)).join("\n");
  const refusals = find(outcome, output);
  if (refusals.length === 0) return outcome;
  onOutput?.(Buffer.from(`\n${noteOf(refusals)}`));
  const stderr = onOutput ? outcome.stderr : outcome.stderr.replace(/(?<=[^\n])$/, "\n") + noteOf(refusals);
  return { ...outcome, stderr, refused: [...new Set(refusals.map(describeRefusal))] };
}

/** For the user. It completes "confinement refused". */
export function describeRefusal({ what, remedy }: Refusal): string {
  return `${oneLine(what, 400)}; ${remedy}${remedy.startsWith("to allow it") ? " in .workflows/config.json" : ""}`;
}

/** For the agent, who cannot change the rules. */
export function noteOf(refusals: Refusal[]): string {
  const lines = new Set(refusals.map(({ what }) => `[This run is confined, which refused ${what}.]\n`));
  const advice =
    "[Stay in the working folder and $TMPDIR. If the task needs more, say so: only the user can allow it.]\n";
  return lines.size === 0 ? "" : `${[...lines].join("")}${advice}`;
}

/** The agent is told to use $TMPDIR. A file tool would make a folder of that name in the worktree, which would then ship. */
export function locate(path: string, tmp: string): string {
  if (/\/\$(TMPDIR|\{TMPDIR\})(\/|$)/.test(path))
    throw new Error(`Only bash expands $TMPDIR. Here, write ${tmp} for it.`);
  return destination(path);
}

/** `rules` is asked at each use, since files come and go. */
export function fileGuard(rules: () => FileRules, report: (refusal: Refusal) => void, tmp: string): FileGuard {
  function refuse(refusal: Refusal): never {
    report(refusal);
    throw new Error(noteOf([refusal]).trim());
  }
  function readable(path: string, files: FileRules = rules()): string {
    const real = locate(path, tmp);
    // The tools run in our process, so its environment is there.
    return contains("/proc", real) || hiddenBy(files, real) ? refuse(refusedRead(real, files)) : real;
  }
  return {
    strict: true,
    readable: (path) => readable(path),
    writable(path) {
      const files = rules();
      const real = locate(path, tmp);
      const within = (folders: string[]): boolean => folders.some((folder) => contains(folder, real));
      return within(files.allowWrite) && !within(files.denyWrite)
        ? readable(real, files)
        : refuse(refusedWrite(real, files));
    },
  };
}
