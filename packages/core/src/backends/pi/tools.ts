import { constants, createReadStream } from "node:fs";
import { access, mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import type { BashOperations, SettingsManager, ToolDefinition } from "@earendil-works/pi-coding-agent";
import { isObject } from "../../base/json.ts";
import type { ConversationOptions } from "../../base/model.ts";
import type { Shell } from "../../base/shell.ts";
import { assertOutsideCheckout } from "./checkout-guard.ts";
import { outsidePi } from "./scope.ts";
import {
  createBashToolDefinition,
  createEditToolDefinition,
  createReadToolDefinition,
  createWriteToolDefinition,
  defineTool,
  detectSupportedImageMimeTypeFromFile,
  getShellConfig,
} from "./sdk.ts";
import { searchTools } from "./search-tools.ts";
import { assertNotStore } from "./store-guard.ts";

export const STANDARD_TOOLS: readonly string[] = ["read", "grep", "find", "ls", "write", "edit", "bash"];

const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** The standard tools that differ from Pi's own. They also win over a package's tools of the same name. */
export function replacedTools(options: ConversationOptions, settings: SettingsManager): ToolDefinition[] {
  const { cwd, checkout } = options;
  const shell: Pick<Shell, "run"> = { run: (...args) => outsidePi(() => options.shell.run(...args)) };

  // Pi has expanded `~`, `@` and `..` by the time it calls an operation.
  const allowed = (path: string): string => {
    assertNotStore(path);
    if (checkout !== undefined) assertOutsideCheckout(path, { checkout, worktree: cwd });
    return path;
  };
  const write = async (path: string, content: string): Promise<void> => {
    await mkdir(dirname(allowed(path)), { recursive: true });
    await writeFile(path, content);
  };
  const read = createReadToolDefinition(cwd, {
    autoResizeImages: settings.getImageAutoResize(),
    operations: {
      // Pi calls this before any operation that opens the file.
      access: (path) => access(path, constants.R_OK).then(() => assertNotStore(path)),
      readFile: (path) => readFile(path),
      createReadStream: (path, { signal }) => createReadStream(path, { signal }),
      detectImageMimeType: detectSupportedImageMimeTypeFromFile,
    },
  });
  const edit = createEditToolDefinition(cwd, {
    operations: {
      access: (path) => access(path, constants.R_OK | constants.W_OK),
      readFile: (path) => readFile(allowed(path)),
      writeFile: write,
    },
  });
  const bash = createBashToolDefinition(cwd, {
    commandPrefix: settings.getShellCommandPrefix(),
    operations: bashOperations(shell, settings.getShellPath()),
  });
  return [
    // Folders are made along with the file, so that a refused write leaves none behind.
    defineTool(createWriteToolDefinition(cwd, { operations: { mkdir: async () => {}, writeFile: write } })),
    defineTool(read),
    defineTool(edit),
    defineTool(bash),
    ...searchTools(cwd, shell),
  ];
}

/** One short line, such as `bash npm test`. */
export function describeCall(name: string, args: unknown): string {
  const subject = isObject(args) ? (args.command ?? args.pattern ?? args.path) : undefined;
  const line = typeof subject === "string" ? `${name} ${subject.slice(0, 400)}` : name;
  const characters = [...line.replace(/[\s\p{Cc}]+/gu, " ").trim()];
  return characters.length > 100 ? `${characters.slice(0, 99).join("")}…` : characters.join("");
}

function bashOperations(shell: Pick<Shell, "run">, shellPath: string | undefined): BashOperations {
  return {
    async exec(command, cwd, { onData, signal, timeout, env = process.env }) {
      if (timeout !== undefined && timeout <= 0) throw new Error("The timeout must be more than 0 seconds.");
      const program = getShellConfig(shellPath);
      // Only Pi's changes are passed on. Its whole environment would bring back what the shell took out of its own.
      const changed = Object.keys({ ...process.env, ...env }).filter((name) => env[name] !== process.env[name]);
      try {
        const { code } = await shell.run([program.shell, ...program.args, command], {
          cwd,
          env: Object.fromEntries(changed.map((name) => [name, env[name]])),
          timeoutMs: timeout && Math.min(Math.ceil(timeout * 1000), LONGEST_TIMER_MS),
          signal,
          onOutput: onData,
        });
        return { exitCode: code };
      } catch (error) {
        // Pi knows these two messages, and shows the output so far with them.
        if (signal?.aborted) throw new Error("aborted");
        if (isObject(error) && error.code === "command-timeout") throw new Error(`timeout:${timeout}`);
        throw error;
      }
    },
  };
}
