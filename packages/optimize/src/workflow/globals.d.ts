// The part of the script API that this workflow uses. The sandbox provides it.
interface CommandOptions {
  input?: string;
  cwd?: string;
  env?: Record<string, string>;
  timeoutMs?: number;
  label?: string;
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
