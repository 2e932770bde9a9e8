import { existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describeError } from "../../base/errors.ts";
import type { CommandOptions, CommandOutcome, Shell } from "../../base/shell.ts";
import { oneLine } from "../../base/text.ts";
import { nameOf } from "../process-shell.ts";
import { type FileRules, hiddenBy } from "./file-rules.ts";
import { cannotConfine, findPrograms, type Programs, trialRemedy } from "./programs.ts";
import { Runtime } from "./runtime.ts";
import { machineSockets } from "./sockets.ts";

/** What one command may do. */
export interface Cell {
  files: FileRules;
  /** Paths that show something else inside. Only Linux can do that. */
  mounts?: { from: string; to: string; writable?: true }[];
  /** Changes to the environment, which the command's own win over. */
  env: Record<string, string | undefined>;
}

export interface Jailed extends CommandOutcome {
  /** Those that the proxy did not make, each as `host:port (reason)`. */
  connections: string[];
  /** The machine's sockets that were hidden from it. */
  sockets: string[];
}

interface JailOptions {
  hosts: string[];
  /** Whether the machine's sockets are in reach. */
  sockets: boolean;
  /** The commands' temporary folder. */
  tmp?: string;
  /** The value of `JAVA_TOOL_OPTIONS`. The runtime adds its proxy to that, so a cell must not set it. */
  java?: string;
  /** Whether the service that verifies certificates on macOS is in reach. */
  trustd?: boolean;
}

interface Started {
  runtime: Runtime;
  programs: Programs;
  password: string;
}

const WORD = "WORKFLOWS_WORD_";
const PROBE_MS = 60_000;

/** Runs commands under the operating system's confinement. The runtime is loaded for the first one. */
export class Jail {
  readonly #options: JailOptions;
  #starting?: Promise<Started>;

  constructor(options: JailOptions) {
    this.#options = options;
  }

  /** Rejects with `cannot-confine` unless a command can be confined on this machine. */
  async probe(shell: Shell, signal?: AbortSignal): Promise<void> {
    const files = { allowWrite: [], denyWrite: [], allowRead: [], denyRead: [] };
    const cell = { files, mounts: [{ from: "/usr", to: "/usr" }], env: {} };
    const { code, stderr } = await this.run(shell, ["true"], { cwd: "/", signal, timeoutMs: PROBE_MS }, cell);
    if (code === 0) return;
    throw cannotConfine(oneLine(stderr, 300) || `a trial ended with exit code ${code}`, trialRemedy());
  }

  async run(shell: Shell, argv: readonly string[], options: CommandOptions, cell: Cell): Promise<Jailed> {
    for (;;) {
      let said = "";
      const onOutput = (chunk: Buffer): void => {
        said ||= chunk.toString();
        options.onOutput?.(chunk);
      };
      const outcome = await this.#try(shell, argv, { ...options, onOutput: options.onOutput && onOutput }, cell);
      // A socket that goes away before it is covered keeps the command from starting.
      const complaint = outcome.code === 1 && /^bwrap: .*/.exec(said || outcome.stderr)?.[0];
      if (!complaint || !outcome.sockets.some((path) => complaint.includes(path) && !existsSync(path))) return outcome;
    }
  }

  async #try(
    shell: Shell,
    argv: readonly string[],
    options: CommandOptions,
    { files: rules, mounts = [], env: changes }: Cell,
  ): Promise<Jailed> {
    const { runtime, programs, password } = await this.#start();
    // A socket's path may have about a hundred bytes, and programs make theirs in the temporary folder.
    const tmp = this.#options.tmp && shortTmp(runtime.folder);
    // pnpm takes its locks in XDG_RUNTIME_DIR, or else in /tmp, whatever TMPDIR says.
    const temporary = tmp ? { TMPDIR: tmp, TMP: tmp, TEMP: tmp, XDG_RUNTIME_DIR: tmp } : {};
    const env = Object.entries({ ...changes, ...temporary, ...options.env });
    const hidesSockets = process.platform === "linux" && !this.#options.sockets;
    const found = hidesSockets ? machineSockets([runtime.folder, ...rules.allowWrite]) : [];
    const sockets = found.filter((path) => !hiddenBy(rules, path));
    const files = { ...rules, denyRead: [...rules.denyRead, ...sockets] };
    // The variables are set inside, where one such as LD_PRELOAD can no longer reach the programs that confine.
    const assignments = env.flatMap(([name, value]) => (value === undefined ? [] : `${name}=${value}`));
    // Bubblewrap would start in another folder if this one is hidden.
    const enter = ["/bin/sh", "-c", 'cd -- "$1" && shift && exec "$@"', "sh", options.cwd];
    const words = ["/usr/bin/env", ...assignments, ...enter, ...argv];
    // The runtime quotes a line three times over and passes it as one argument, so the words travel as variables.
    const names = words.map((_, index) => `${WORD}${index}`);
    const launch = `set -- ${names.map((name) => `"$${name}"`).join(" ")}; unset ${names.join(" ")}; exec "$@"`;
    const line = [...(programs.socat ? relays(this.#options.hosts, programs.socat, password) : []), launch].join("\n");

    const command = crypto.randomUUID();
    const [wrapped = ""] = await runtime.ask({ type: "wrap", command, line, shell: programs.bash, files });
    const binds = mounts.flatMap(({ from, to, writable }) => [writable ? "--bind" : "--ro-bind", from, to]);
    const outer = programs.bwrap && binds.length > 0 ? [programs.bwrap, "--dev-bind", "/", "/", ...binds, "--"] : [];
    const passed = {
      // The old values must not stay in a parent process either, where /proc would show them.
      ...Object.fromEntries(env.map(([name]) => [name, undefined])),
      ...Object.fromEntries(names.map((name, index) => [name, words[index]])),
      // At the first level, Bash takes a socket on its input for a remote login, and reads ~/.bashrc.
      SHLVL: "1",
    };
    const label = options.label ?? nameOf(argv);
    const ended = (): Promise<string[]> => runtime.ask({ type: "ended", command }).catch(() => []);
    const outcome = await shell
      .run([...outer, "/bin/sh", "-c", `exec ${wrapped}`], { ...options, env: passed, label })
      .catch((error: unknown) => ended().then(() => Promise.reject(error)));
    return { ...outcome, connections: await ended(), sockets };
  }

  async close(): Promise<void> {
    const starting = this.#starting;
    this.#starting = undefined;
    await (await starting?.catch(() => undefined))?.runtime.close();
  }

  async #start(): Promise<Started> {
    this.#starting ??= this.#launch();
    const starting = this.#starting;
    const started = await starting;
    if (!started.runtime.ended) return started;
    if (this.#starting === starting) this.#starting = undefined;
    return this.#start();
  }

  async #launch(): Promise<Started> {
    const programs = findPrograms();
    const { hosts, java, tmp, trustd = false } = this.#options;
    // Seatbelt cannot tell the machine's sockets from a command's own.
    const sockets = this.#options.sockets || process.platform === "linux";
    const runtime = new Runtime((folder) => ({
      JAVA_TOOL_OPTIONS: java && `${java} -Djava.io.tmpdir=${shortTmp(folder)}`,
    }));
    try {
      if (tmp) symlinkSync(tmp, shortTmp(runtime.folder));
      const [password = ""] = await runtime.ask({ type: "start", hosts, sockets, trustd, programs });
      return { runtime, programs, password };
    } catch (cause) {
      await runtime.close();
      throw cannotConfine(describeError(cause).message, "mend that", cause);
    }
  }
}

function shortTmp(folder: string): string {
  return join(folder, "tmp");
}

/** Clients skip the proxy for a loopback address, so each allowed port of the machine's loopback is relayed to their own. */
function relays(hosts: string[], socat: string, password: string): string[] {
  const ports = hosts.flatMap((entry) => {
    const [, host, port] = /^(localhost|127\.0\.0\.1):(\d+)$/.exec(entry) ?? [];
    return host && port ? [[Number(port), host] as const] : [];
  });
  return [...new Map(ports)].flatMap(([port, host]) => {
    const listening = `0100007F:${port.toString(16).toUpperCase().padStart(4, "0")} 00000000:0000 0A`;
    const to = `PROXY:localhost:${host}:${port},proxyport=3128,proxyauth=srt:${password}`;
    return [
      `'${socat}' TCP4-LISTEN:${port},bind=127.0.0.1,fork,reuseaddr,backlog=4096 ${to} </dev/null >/dev/null 2>&1 &`,
      `until [[ $(</proc/net/tcp) == *"${listening}"* ]] || ! kill -0 $! 2>/dev/null; do sleep 0.002; done`,
    ];
  });
}
