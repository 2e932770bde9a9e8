import { spawn } from "node:child_process";
import { once } from "node:events";
import { type Command, EXIT } from "../input/command.ts";
import { noPositionals, usageError } from "../input/flags.ts";
import { print, printError } from "../output/print.ts";

export const ui: Command = {
  syntax: "ui",
  description: "Review, answer and start runs in a browser",
  flags: {
    port: { value: "n", description: "The port on 127.0.0.1. Default: any free one" },
    "no-open": { description: "Only print the address" },
  },
  async run(parsed, context) {
    noPositionals(parsed);
    const { port = "0" } = parsed.values;
    if (!/^\d{1,5}$/.test(port) || Number(port) > 65_535) throw usageError("--port must be a number from 0 to 65535");
    const signal = context.interruptible();
    const { serve } = await import("../ui/serve.ts");
    const app = await serve({ port: Number(port), queueUrl: context.queueUrl });
    print(app.url);
    printError("Whoever has this address can read and start your runs. Ctrl+C closes the app, and the runs go on.");
    if (process.stdout.isTTY && !parsed.switches.has("no-open")) openBrowser(app.url);
    if (!signal.aborted) await once(signal, "abort");
    await app.close();
    return EXIT.ok;
  },
};

function openBrowser(url: string): void {
  const child = spawn(process.platform === "darwin" ? "open" : "xdg-open", [url], { stdio: "ignore", detached: true });
  child.on("error", () => {});
  child.on("close", (code) => code !== 0 && printError("No browser could be opened, so open the address yourself."));
  child.unref();
}
