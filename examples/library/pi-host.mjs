import { createAgentSession, DefaultResourceLoader, getAgentDir } from "@earendil-works/pi-coding-agent";
import { piWorkflowsExtension } from "@workflows/pi-extension/host";

const resourceLoader = new DefaultResourceLoader({
  cwd: process.cwd(),
  agentDir: getAgentDir(),
  extensionFactories: [piWorkflowsExtension],
});
await resourceLoader.reload();
const { session } = await createAgentSession({ resourceLoader });
await session.bindExtensions({});

try {
  await session.prompt(process.argv[2]);
  console.log(session.getLastAssistantText());
} finally {
  // This stops the runs that the session started.
  await session.extensionRunner.emit({ type: "session_shutdown", reason: "quit" });
  session.dispose();
}
