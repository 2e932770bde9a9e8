// The sandbox runtime lives in a process of its own. It keeps one set of hosts per process, installs signal handlers, and
// puts mount points into the process's working folder. This process ends with its parent, however that ends.
import { rmSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { SandboxManager } from "@anthropic-ai/sandbox-runtime";
import type { Answer, Request } from "./runtime.ts";

/** A confined command starts a helper program from there. */
const LIBRARY = fileURLToPath(new URL("..", import.meta.resolve("@anthropic-ai/sandbox-runtime")));

/** A path with a bracket in it would otherwise be a glob. */
const literal = (paths: string[]): { path: string; literal: true }[] => paths.map((path) => ({ path, literal: true }));

async function handle(request: Request): Promise<string[]> {
  if (request.type === "start") {
    const { hosts, sockets, trustd, programs } = request;
    await SandboxManager.initialize({
      network: { allowedDomains: hosts, deniedDomains: [], allowAllUnixSockets: sockets, allowLocalBinding: true },
      filesystem: { allowWrite: [], denyWrite: [], denyRead: [] },
      allowPty: true,
      enableWeakerNetworkIsolation: trustd,
      bwrapPath: programs.bwrap,
      socatPath: programs.socat,
    });
    // It goes on with less protection where a part is missing, and only warns.
    const { warnings } = await SandboxManager.checkDependenciesAsync();
    if (warnings.length > 0) throw new Error(warnings.join("; "));
    return [SandboxManager.getProxyAuthToken() ?? ""];
  }
  if (request.type === "wrap") {
    const { allowWrite, denyWrite, allowRead, denyRead } = request.files;
    const filesystem = {
      allowWrite: literal(allowWrite),
      denyWrite: literal(denyWrite),
      allowRead: literal([...allowRead, LIBRARY]),
      denyRead: literal(denyRead),
    };
    const options = { commandId: request.command };
    return [await SandboxManager.wrapWithSandbox(request.line, request.shell, { filesystem }, undefined, options)];
  }
  SandboxManager.cleanupAfterCommand();
  const refused = SandboxManager.getSandboxViolationStore().getViolationsForCommand(request.command);
  return refused.flatMap(({ line }) => /^deny network-outbound (.*)/.exec(line)?.[1] ?? []);
}

async function end(): Promise<void> {
  await SandboxManager.reset().catch(() => {});
  rmSync(process.argv[2] as string, { recursive: true, force: true });
  process.exit();
}

process.on("message", (request: Request & { id: number }) => {
  const send = (answer: Omit<Answer, "id">): unknown => process.send?.({ id: request.id, ...answer }, () => {});
  handle(request).then(
    (result) => send({ result }),
    (error: Error) => send({ error: error.message }),
  );
});
for (const event of ["disconnect", "SIGINT", "SIGTERM", "SIGHUP"]) process.once(event, end);
if (!process.connected) await end();
