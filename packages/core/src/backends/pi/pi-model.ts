import { WorkflowError } from "../../base/errors.ts";
import type { Conversation, ConversationOptions, Model, Usage } from "../../base/model.ts";
import type { LentTool } from "../shared/lent-tool.ts";
import { openConversation } from "./conversation.ts";
import { defaultModel } from "./default-model.ts";
import { type Installation, loadInstallation } from "./installation.ts";
import { lentTools } from "./lent-tools.ts";
import { listPrice, modelStatus } from "./models.ts";
import { outsidePi } from "./scope.ts";
import { getAgentDir } from "./sdk.ts";

interface PiModelOptions {
  /** Where the run works or, before it has a worktree, the user's checkout. */
  cwd: string;
  checkout?: string;
  warn(message: string): void;
}

/** With what the other agents borrow from Pi. */
interface PiModel extends Model {
  hasProvider(name: string): boolean;
  price(reference: string, tokens: Omit<Usage, "model" | "cost">): number | null;
  tools(options: ConversationOptions): LentTool[];
}

/** Rejects with the code `extension-failed` or `pi-setup-invalid` when the user's Pi does not load. */
export async function createPiModel(options: PiModelOptions): Promise<PiModel> {
  const installations = new Map<string, Promise<Installation>>();
  const conversations = new Set<Promise<Conversation>>();
  const warned = new Set<string>();
  let closing: Promise<void> | undefined;

  // Every conversation would repeat what is wrong with the user's set-up.
  function warn(message: string): void {
    if (warned.has(message)) return;
    warned.add(message);
    outsidePi(() => options.warn(message));
  }

  function installationFor({ cwd, checkout = cwd }: { cwd: string; checkout?: string }): Promise<Installation> {
    const installation = installations.get(checkout) ?? loadInstallation(checkout, warn).catch(explain);
    installations.set(checkout, installation);
    return installation;
  }

  const home = await installationFor(options);
  return {
    lookUp: (reference) => modelStatus(home.models, reference),
    defaultModel: () => home.network.run(() => defaultModel(home, options.cwd)),
    hasProvider: (name) => home.models.getProvider(name) !== undefined,
    price: (reference, tokens) => listPrice(home.models, reference, tokens),
    tools: (request) => lentTools(request, home.settings()),

    async open(request) {
      if (closing) throw new WorkflowError("conversation-closed", "cannot open a session: the run has ended");
      const opening: Promise<Conversation> = installationFor(request).then((installation) =>
        openConversation(installation, request, () => conversations.delete(opening)),
      );
      conversations.add(opening);
      return opening;
    },
    close() {
      closing ??= closeAll(conversations).then(() => closeAll(installations.values()));
      return closing;
    },
  };
}

function explain(cause: Error): never {
  if (cause instanceof WorkflowError) throw cause;
  const message = `cannot use Pi's set-up: ${cause.message}\ncheck its files in ${getAgentDir()}`;
  // Error pi-setup-invalid: One of Pi's own settings is invalid.
  throw new WorkflowError("pi-setup-invalid", message, { cause });
}

/** Whatever failed to open was reported to its opener, and has nothing to close. */
async function closeAll(openings: Iterable<Promise<{ close(): Promise<void> }>>): Promise<void> {
  const outcomes = await Promise.allSettled(openings);
  await Promise.all(outcomes.map((outcome) => outcome.status === "fulfilled" && outcome.value.close()));
}
