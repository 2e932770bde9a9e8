import type { AgentSession } from "@earendil-works/pi-coding-agent";
import { WorkflowError } from "../../base/errors.ts";
import type { Conversation, ConversationOptions, Reply, SendRequest } from "../../base/model.ts";
import { History } from "./history.ts";
import type { Installation } from "./installation.ts";
import { dropEmptyVerdicts, RESPOND, respondTool, runRespondLast } from "./respond-tool.ts";
import { createSession } from "./session.ts";
import { systemPromptHook } from "./system-prompt.ts";
import { STANDARD_TOOLS } from "./tools.ts";
import { Turn } from "./turn.ts";

export async function openConversation(
  installation: Installation,
  options: ConversationOptions,
  onClosed: () => void,
): Promise<Conversation> {
  const { network, warn } = installation;
  const history = new History(options.cwd, options.entries);
  let turn: Turn | undefined;
  let running: Promise<Reply> | undefined;
  let closing: Promise<void> | undefined;

  function current(): Turn {
    if (!turn) throw new Error("The session is idle, and only the workflow may start a turn.");
    return turn;
  }

  const session: AgentSession = await network.run(() =>
    createSession(installation, options, {
      sessionManager: history.manager,
      hook: systemPromptHook(() => turn?.request.respond?.schema),
      respond: respondTool((answer) => current().judge(answer)),
      gate(send) {
        current().admitRequest();
        const stream = send();
        // Pi records what a compaction cost only when all of its requests succeed.
        if (session.isCompacting) {
          void stream.result().then(({ provider, model, usage }) => {
            history.manager.appendUsage("compaction", provider, model, usage);
            turn?.flush();
          });
        }
        return stream;
      },
    }),
  );

  const { agent } = session;
  const { finishTurn } = agent;
  agent.finishTurn = async (...args) => {
    const decision = await finishTurn?.(...args);
    return turn?.ended ? { action: "end" } : (decision ?? undefined);
  };
  session.subscribe((event) => {
    turn?.observe(event);
    if (event.type === "compaction_end" && event.errorMessage) warn(event.errorMessage);
  });
  // The session's listeners hear of a message before its entry exists, and the agent's afterwards.
  agent.subscribe((event) => {
    if (event.type === "message_end") turn?.flush();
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
    const tools = [...STANDARD_TOOLS, ...session.getActiveToolNames(), ...options.profile.tools];
    session.setActiveToolsByName([...tools.filter((name) => name !== RESPOND), ...(request.respond ? [RESPOND] : [])]);
    turn = new Turn(session, history, request);
    return turn.run().finally(() => {
      turn = undefined;
    });
  }

  async function close(): Promise<void> {
    turn?.halt(closed());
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
      if (turn) throw new Error("a conversation takes one send at a time");
      running = network.run(() => run(request));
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
