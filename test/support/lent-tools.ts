// Lets one script of a model serve Pi, Claude Code and Codex, which name and frame the same tools differently.
const PREFIX = "mcp__workflows__";

/** What a session is told besides its prompts and steers. */
const FRAMING =
  /^(When your work is done, hand in|From here on there is no|The run was interrupted, and|<system-reminder>)/;

/** Wraps a handler of `startModelServer`. Each request gets `agent`, and reads as one of Pi's would. */
export function onAnyAgent(handler) {
  return async (request) => {
    const { tools = [], messages, input } = request.body;
    const isClaude = tools.some(({ name }) => name?.startsWith(PREFIX));
    const isCodex = /^workflows\//.test(request.headers["user-agent"]);
    request.agent = isClaude ? "claude-code" : isCodex ? "codex" : "pi";
    if (isClaude || isCodex) {
      const texts = (messages ?? input)
        .filter(({ role }) => role === "user")
        .flatMap(({ content }) => (typeof content === "string" ? content : content.flatMap(({ text }) => text ?? [])));
      // Claude Code ends a message with a newline when another follows it.
      request.userTexts = texts.filter((text) => !FRAMING.test(text)).map((text) => text.replace(/\n$/, ""));
      request.lastUserText = request.userTexts.at(-1);
      // Claude Code puts a reply of its own between saved results and the message that has it go on.
      const isResumed = texts
        .findLast((text) => !text.startsWith("When your work"))
        ?.startsWith("The run was interrupted");
      if (isResumed && request.lastToolResults.length === 0) request.lastToolResults = request.toolResults.slice(-1);

      for (const result of request.toolResults) result.name = result.name?.replace(PREFIX, "");
    }
    let step = handler;
    while (typeof step === "function") step = await step(request);
    const named = ({ builtIn, ...tool }) => {
      if (builtIn || request.agent === "pi") return tool;
      return isClaude ? { ...tool, name: PREFIX + tool.name } : { ...tool, namespace: "workflows" };
    };
    return step.tools ? { ...step, tools: step.tools.map(named) } : step;
  };
}
