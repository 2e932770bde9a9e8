import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { WorkflowError } from "@workflows/core";
import { readAssets } from "../report/assets.ts";
import { QueuedRuns } from "./queued-runs.ts";
import { routes } from "./routes.ts";

export interface Served {
  url: string;
  close(): Promise<void>;
}

export async function serve({ port: wanted, queueUrl }: { port: number; queueUrl?: string }): Promise<Served> {
  const assets = readAssets("app");
  const server = createServer();
  await once(server.listen(wanted, "127.0.0.1"), "listening").catch((cause: NodeJS.ErrnoException) => {
    const why = cause.code === "EADDRINUSE" ? "another program has it" : cause.message;
    const problem = `cannot listen on port ${wanted}: ${why}; give another --port, or none`;
    // Error cannot-listen: `workflows ui` cannot have the port.
    throw new WorkflowError("cannot-listen", problem, { cause });
  });
  const { port } = server.address() as AddressInfo;
  const token = randomBytes(24).toString("hex");
  const queued = queueUrl ? new QueuedRuns(queueUrl) : undefined;
  server.on("request", getRequestListener(routes({ token, assets, port, queued }).fetch));
  return {
    url: `http://127.0.0.1:${port}/?token=${token}`,
    async close() {
      server.close();
      server.closeAllConnections();
      await queued?.close();
    },
  };
}
