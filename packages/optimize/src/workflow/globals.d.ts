// The part of the script API that this workflow uses. The sandbox provides it.
interface CommandOptions {
  input?: string;
  cwd?: string;
  env?: Record<string, string>;
  timeoutMs?: number;
  label?: string;
  confine?: boolean;
}

declare const args: import("./meta.ts").Arguments;
declare const runDir: string;
declare const prompts: { reflect(inputs: Record<string, string>): string } & Record<string, () => string>;
declare function agent(prompt: string): Promise<string>;
declare function run(name: "ship", args: object): Promise<import("../ship/score.ts").ShipResult & { runId: string }>;
declare function sh(command: string[], options?: CommandOptions): Promise<string>;
declare function exec(
  command: string[],
  options?: CommandOptions,
): Promise<{ code: number; stdout: string; stderr: string }>;
declare function phase(title: string): void;
declare function log(text: string): void;
declare function warn(text: string): void;
declare function record(kind: string, data: object): void;
declare const git: {
  resolve(revision: string, options: { cwd: string }): Promise<{ commit: string }>;
  check(command: string, options: { run: string; timeoutMs: number; logFile: string }): Promise<{ code: number }>;
  compare(options: { from: string; to: string }): Promise<string>;
  discard(run: string): Promise<void>;
};
