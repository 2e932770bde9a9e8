// OpenAI's Chat Completions API, with the stricter rule on tools that Moonshot's copy of it has.

export const chatCompletions = {
  route: /\/chat\/completions$/,
  refusal: ({ type, message }) => ({ error: { message, type } }),

  problem({ messages, tools = [] }) {
    for (const [index, { role, content, tool_calls: calls = [] }] of messages.entries()) {
      if (role === "assistant" && !content && calls.length === 0) return `message ${index} is empty`;
      const answered = messages.slice(index + 1, index + 1 + calls.length).map((each) => each.tool_call_id);
      const bad = calls.find(({ id }) => id.length > 40 || !answered.includes(id));
      if (bad) return `the tool call ${bad.id} has no result after it, or too long an id`;
    }
    return toolProblem(tools.map((tool) => tool.function));
  },

  read({ messages, tools = [] }) {
    const calls = messages.flatMap((message) => message.tool_calls ?? []);
    const nameOf = (callId) => calls.find(({ id }) => id === callId)?.function.name;
    return {
      system: messages.filter(isSystem).map(({ content }) => textOf(content)),
      tools: tools.map((tool) => tool.function),
      items: messages.map(({ role, content, tool_call_id }) => ({
        reply: role === "assistant",
        ...(role === "user" && { user: textOf(content) }),
        ...(role === "tool" && { result: { name: nameOf(tool_call_id), text: textOf(content), isError: false } }),
      })),
    };
  },

  events({ text, tools, stop, usage }, number, model) {
    const chunk = (delta, finish_reason = null) => ({
      id: `chat_${number}`,
      model,
      choices: [{ index: 0, delta, finish_reason }],
    });
    const tool_calls = tools.map(({ name, input = {} }, index) => ({
      index,
      id: `call_${number}_${index}`,
      type: "function",
      function: { name, arguments: JSON.stringify(input) },
    }));
    return [
      chunk({ role: "assistant", content: text }),
      ...tool_calls.map((call) => chunk({ tool_calls: [call] })),
      chunk({}, stop ?? (tools.length > 0 ? "tool_calls" : "stop")),
      { id: `chat_${number}`, choices: [], usage: { prompt_tokens: 1000, completion_tokens: 100, ...usage } },
      "[DONE]",
    ];
  },
};

export function isSystem({ role }) {
  return role === "system" || role === "developer";
}

export function textOf(content) {
  return typeof content === "string" ? content : (content ?? []).flatMap(({ text }) => text ?? []).join("\n");
}

export function toolProblem(tools) {
  for (const { name, parameters } of tools) {
    for (const [key, { type, anyOf, items }] of Object.entries(parameters.properties ?? {})) {
      if (!type && !anyOf) return `the parameter ${key} of ${name} has no type`;
      if ([type].flat().includes("array") && !items) return `the array ${key} of ${name} has no items`;
    }
  }
}
