import { constants, createReadStream, statSync } from "node:fs";
import { access, mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import type { SettingsManager, ToolDefinition } from "@earendil-works/pi-coding-agent";
import type { ConversationOptions } from "../../base/model.ts";
import type { Shell } from "../../base/shell.ts";
import { bashTool } from "./bash-tool.ts";
import { assertOutsideCheckout } from "./checkout-guard.ts";
import { outsidePi } from "./scope.ts";
import {
  createEditToolDefinition,
  createReadToolDefinition,
  createWriteToolDefinition,
  defineTool,
  detectSupportedImageMimeTypeFromFile,
} from "./sdk.ts";
import { searchTools } from "./search-tools.ts";
import { assertNotStore } from "./store-guard.ts";

export const STANDARD_TOOLS: readonly string[] = ["read", "grep", "find", "ls", "write", "edit", "bash"];

/** The standard tools that differ from Pi's own. They also win over a package's tools of the same name. */
export function replacedTools(options: ConversationOptions, settings: SettingsManager): ToolDefinition[] {
  const { cwd, checkout, worktree = cwd, guard } = options;
  const shell: Pick<Shell, "run"> = { run: (...args) => outsidePi(() => options.shell.run(...args)) };

  // Pi has expanded `~`, `@` and `..` by the time it calls an operation.
  const allowed = (path: string): string => {
    assertSafeToOpen(path);
    if (checkout !== undefined) assertOutsideCheckout(path, { checkout, worktree });
    return guard?.writable(path) ?? path;
  };
  const write = async (path: string, content: string): Promise<void> => {
    const target = allowed(path);
    await mkdir(dirname(target), { recursive: true });
    await writeFile(target, content);
  };
  const readable = (path: string): string => guard?.readable(path) ?? path;
  const read = createReadToolDefinition(cwd, {
    autoResizeImages: settings.getImageAutoResize(),
    operations: {
      // Pi calls this before any operation that opens the file.
      access: async (path) => access(readable(path), constants.R_OK).then(() => assertSafeToOpen(path)),
      readFile: (path) => readFile(readable(path)),
      createReadStream: (path, { signal }) => createReadStream(readable(path), { signal }),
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
  return [
    // Folders are made along with the file, so that a refused write leaves none behind.
    defineTool(createWriteToolDefinition(cwd, { operations: { mkdir: async () => {}, writeFile: write } })),
    defineTool(read),
    defineTool(edit),
    bashTool({ ...options, shell }, settings),
    ...searchTools(cwd, shell, guard),
  ];
}

/** Opening a pipe, or reading a device, may never end, and no timeout could stop it inside our own process. */
function assertSafeToOpen(path: string): void {
  assertNotStore(path);
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats && !stats.isFile() && !stats.isDirectory()) throw new Error(`${path} is no regular file. Use bash for it.`);
}
