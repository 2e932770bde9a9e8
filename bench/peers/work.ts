// Every program here is started as `node <program> <store> <noop|spawn> <count>`, and makes that many calls in a row.
import { spawn } from "node:child_process";

export const store: string = process.argv[2] as string;
export const count: number = Number(process.argv[4]);

export function work(): Promise<string | null> {
  if (process.argv[3] === "noop") return Promise.resolve(null);
  return new Promise((resolve) => {
    let output = "";
    const child = spawn("true", [], { stdio: ["ignore", "pipe", "pipe"] });
    child.stdout.on("data", (chunk: Buffer) => {
      output += chunk;
    });
    child.on("close", () => resolve(output));
  });
}
