import type { AgentSession } from "@earendil-works/pi-coding-agent";
import { WorkflowError } from "../../base/errors.ts";
import type { Conversation, ConversationOptions, Reply, SendRequest } from "../../base/model.ts";
import { RESPOND } from "../shared/respond.ts";
import { withCacheKey } from "./cache-key.ts";
import { changesToolsInPlace } from "./cache-layout.ts";
import type { Installation } from "./installation.ts";
import { dropEmptyVerdicts, respondTool, runRespondLast } from "./respond-tool.ts";
import { Send } from "./send.ts";
import { createSession } from "./session.ts";
import { systemPromptHook } from "./system-prompt.ts";
import { STANDARD_TOOLS } from "./tools.ts";
import { PiTranscript } from "./transcript.ts";

export async function openConversation(
  installation: Installation,
  options: ConversationOptions,
  onClosed: () => void,
): Promise<Conversation> {
  const { network, warn } = installation;
  const transcript = new PiTranscript(options.cwd, options.entries);
  let active: Send | undefined;
  let running: Promise<Reply> | undefined;
  let closing: Promise<void> | undefined;

  function current(): Send {
    if (!active) throw new Error("The session is idle, and only the workflow may start a turn.");
    return active;
  }

  const session: AgentSession = await network.run(() =>
    createSession(installation, options, {
      sessionManager: transcript.manager,
      hook: systemPromptHook(options, () => active?.request.respond?.schema),
      respond: respondTool((answer) => current().judge(answer)),
      async gate(send) {
        const asker = current();
        await asker.admitRequest();
        const stream = send((response) => asker.heard(response), transcript.cacheKey);
        // Pi records what a compaction cost only when all of its requests succeed.
        if (session.isCompacting) {
          void stream.result().then(({ provider, model, usage }) => {
            transcript.manager.appendUsage("compaction", provider, model, usage);
            asker.flush();
          });
        }
        return stream;
      },
    }),
  );

  const { agent } = session;
  const { finishTurn, prepareRequest } = agent;
  agent.prepareRequest = async (...args) => {
    current().deliverSteers();
    return (await prepareRequest?.(...args)) ?? undefined;
  };
  agent.finishTurn = async (...args) => {
    const decision = await finishTurn?.(...args);
    return active?.ended ? { action: "end" } : (decision ?? undefined);
  };
  session.subscribe((event) => {
    active?.observe(event);
    if (event.type === "compaction_end" && event.reason !== "manual" && event.errorMessage) warn(event.errorMessage);
  });
  // The session's listeners hear of a message before its entry exists, and the agent's afterwards.
  agent.subscribe((event) => {
    if (event.type === "message_end") active?.flush();
  });
  runRespondLast(session);
  dropEmptyVerdicts(session);
  await network.run(() =>
    session.bindExtensions({
      onError: ({ extensionPath, event, error }) =>
        warn(`the Pi extension ${extensionPath} failed in ${event}: ${error}`),
    }),
  );

  function run(request: SendRequest): Promise<Reply> {
    // Where a change of tools would cost the whole cache, `respond` is always there, and refuses when it is not wanted.
    const respond = request.respond || !changesToolsInPlace(session.model) ? [RESPOND] : [];
    const more = [...session.getActiveToolNames(), ...options.profile.tools].filter((name) => name !== RESPOND);
    const all = [...STANDARD_TOOLS, ...respond, ...more];
    session.setActiveToolsByName(all.filter((name) => !options.profile.without?.includes(name)));
    active = new Send(session, transcript, request);
    return active.run().finally(() => {
      active = undefined;
    });
  }

  async function close(): Promise<void> {
    active?.halt(closed());
    await running?.catch(() => {});
    await session.extensionRunner.emit({ type: "session_shutdown", reason: "quit" });
    session.dispose();
    await session.modelRuntime.settleCredentialWrites();
    onClosed();
  }

  return {
    async send(request) {
      request.signal.throwIfAborted();
      if (closing) throw closed();
      if (active) throw new Error("a conversation takes one send at a time");
      running = network.run(() => withCacheKey(transcript, options.cwd, () => run(request)));
      return running;
    },
    close() {
      closing ??= network.run(close);
      return closing;
    },
  };
}

function closed(): WorkflowError {
  return new WorkflowError("conversation-closed", "the session was closed");
}
