import type { BashOperations, SettingsManager, ToolDefinition } from "@earendil-works/pi-coding-agent";
import { MINUTE_MS } from "../../base/clock.ts";
import { errorCode } from "../../base/errors.ts";
import type { ConversationOptions } from "../../base/model.ts";
import { CommandOutput } from "./command-output.ts";
import { createBashToolDefinition, defineTool, getShellConfig } from "./sdk.ts";

type Options = Pick<ConversationOptions, "cwd" | "shell" | "commandTimeoutMs" | "outputDir" | "noCommands" | "guard">;

const DEFAULT_TIMEOUT_MS = 30 * MINUTE_MS;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

// It names no setting's value, since a changed tool would cost the provider's cache.
const TIMEOUT = "Timeout in seconds (optional). Without it, the run's limit applies, which is usually 30 minutes";

const ENDED =
  "[The command reached this run's time limit and was ended. If it needs longer, pass a timeout. " +
  "Start a server or a watcher in the background, with its output sent to a file.]";

const CONFINED =
  " Commands are confined: they can write only in the working folder and $TMPDIR, and reach only allowed hosts. A " +
  "background process ends with its command, so start a server and use it in one command. Of your work in Git, only " +
  "the index and the commits on the current branch are kept.";

export function bashTool(options: Options, settings: SettingsManager): ToolDefinition {
  const bash = createBashToolDefinition(options.cwd, {
    commandPrefix: settings.getShellCommandPrefix(),
    operations: operations(options, settings.getShellPath()),
  });
  const { properties } = bash.parameters;
  const timeout = { ...properties.timeout, description: TIMEOUT };
  const description = bash.description + (options.guard?.strict ? CONFINED : "");
  return defineTool({
    ...bash,
    description,
    parameters: { ...bash.parameters, properties: { ...properties, timeout } },
  });
}

function operations(
  { shell, commandTimeoutMs, outputDir, noCommands }: Options,
  shellPath: string | undefined,
): BashOperations {
  return {
    async exec(command, cwd, { onData, signal, timeout, env = process.env }) {
      if (noCommands) throw new Error("This code is not trusted, so no command may run. Use the read tool.");
      if (timeout !== undefined && timeout <= 0) throw new Error("The timeout must be more than 0 seconds.");
      const seconds = timeout ?? (commandTimeoutMs ?? DEFAULT_TIMEOUT_MS) / 1000;
      const program = getShellConfig(shellPath);
      // Only Pi's changes are passed on. Its whole environment would bring back what the shell took out of its own.
      const changed = Object.keys({ ...process.env, ...env }).filter((name) => env[name] !== process.env[name]);
      // Pi would keep long output whole, in the system's temporary folder, so it gets only what the model is to see.
      const output = new CommandOutput(outputDir);
      let advice = "";
      try {
        const { code } = await shell.run([program.shell, ...program.args, command], {
          cwd,
          env: Object.fromEntries(changed.map((name) => [name, env[name]])),
          timeoutMs: Math.min(Math.ceil(seconds * 1000), LONGEST_TIMER_MS),
          signal,
          onOutput: (chunk) => output.add(chunk),
        });
        return { exitCode: code };
      } catch (error) {
        // Pi knows these two messages, and shows the output so far with them.
        if (signal?.aborted) throw new Error("aborted");
        if (errorCode(error) !== "command-timeout") throw error;
        if (timeout === undefined) advice = ENDED;
        throw new Error(`timeout:${seconds}`);
      } finally {
        onData(Buffer.from([output.end(), advice].filter(Boolean).join("\n\n")));
      }
    },
  };
}
