import { PassThrough } from "node:stream";
import { StringDecoder } from "node:string_decoder";
import { describeError, WorkflowError } from "../../base/errors.ts";
import type { Shell } from "../../base/shell.ts";
import { oneLine } from "../../base/text.ts";
import { type Identity, unsupported } from "./identity.ts";

const START_MS = 60_000;

/** The program is gone. The message completes "the program …". */
export class ProgramEnded extends Error {}

/** A program that takes and gives one JSON object a line. What it says waits until it is read. */
export class Link<Message> {
  readonly #identity: Identity;
  readonly #input = new PassThrough({ encoding: "utf8" });
  readonly #stop = new AbortController();
  readonly #unread: Message[] = [];
  readonly #exited: Promise<void>;
  #end?: Error;
  #wake?: () => void;

  constructor(identity: Identity, shell: Shell, args: string[], env: Record<string, undefined> = {}) {
    this.#identity = identity;
    const decoder = new StringDecoder();
    let partial = "";
    const onStdout = (chunk: Buffer): void => {
      const lines = decoder.write(chunk).split("\n");
      lines[0] = partial + lines[0];
      partial = lines.pop() as string;
      for (const line of lines) this.#take(line);
    };
    const own = shell.child();
    // In the project it would read settings and run Git, outside the confinement and on files that an agent can write.
    const options = { cwd: "/", env, signal: this.#stop.signal, dialogue: { input: this.#input, onStdout } };
    this.#exited = own
      .run([identity.command, ...args], options)
      .then(({ code, stderr }) => [`ended with exit code ${code}`, oneLine(stderr.slice(-400), 400)])
      .catch((error: unknown) => ["did not run", describeError(error).message])
      .then((why) => {
        this.#fail(new ProgramEnded(why.filter(Boolean).join(": ")));
        this.#input.end();
        return own.close();
      });
  }

  get alive(): boolean {
    return this.#end === undefined;
  }

  send(message: object): void {
    // Codex passes over a line with half of a surrogate pair, and would never answer.
    const line = JSON.stringify(message, (_, value) => (typeof value === "string" ? value.toWellFormed() : value));
    if (this.alive) this.#input.write(`${line}\n`);
  }

  async read(): Promise<Message> {
    while (this.#unread.length === 0) {
      if (this.#end) throw this.#end;
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
      });
    }
    return this.#unread.shift() as Message;
  }

  /** Has these read again, before all others. */
  putBack(messages: Message[]): void {
    this.#unread.unshift(...messages);
  }

  /** Runs the opening exchange, which sends no request and so must be quick. If it fails, the program is ended. */
  async opening<T>(exchange: () => Promise<T>, signal?: AbortSignal): Promise<T> {
    const late = (): void => this.#fail(new ProgramEnded(`did not answer within ${START_MS / 1000} seconds`));
    const timer = setTimeout(late, START_MS);
    const abort = (): void => void this.close();
    signal?.addEventListener("abort", abort);
    try {
      return await exchange();
    } catch (error) {
      await this.close();
      signal?.throwIfAborted();
      if (error instanceof WorkflowError) throw error;
      const { message } = describeError(error);
      throw unsupported(
        this.#identity,
        error instanceof ProgramEnded ? message : `gave an unknown answer (${message})`,
      );
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", abort);
    }
  }

  close(): Promise<void> {
    this.#unread.length = 0;
    this.#fail(new ProgramEnded("was ended"));
    this.#stop.abort();
    return this.#exited;
  }

  #take(line: string): void {
    // A wrapper, such as a version manager's, may print lines of its own.
    if (!this.alive || !line.startsWith("{")) return;
    try {
      this.#unread.push(JSON.parse(line));
      this.#wake?.();
    } catch {
      this.#fail(unsupported(this.#identity, `printed a line that is no JSON (${oneLine(line, 80)})`));
    }
  }

  #fail(error: Error): void {
    this.#end ??= error;
    this.#wake?.();
  }
}
