// Anthropic's Messages API.

export const anthropic = {
  route: /\/v1\/messages$/,
  problem: ({ messages }) => pairingProblem(messages),
  refusal: ({ type = "api_error", message }) => ({ type: "error", error: { type, message } }),
  read,
  events,
};

function read({ system, messages, tools = [] }) {
  const from = (role) => messages.filter((message) => message.role === role);
  const calls = from("assistant").flatMap((message) => blocks(message.content, "tool_use"));
  const results = (content) =>
    blocks(content, "tool_result").map((result) => ({
      name: calls.find(({ id }) => id === result.tool_use_id)?.name,
      text: textOf(result.content),
      isError: result.is_error === true,
    }));
  return {
    system: [system, ...from("system").map((message) => message.content)].map(textOf),
    tools: tools.map(({ name, input_schema }) => ({ name, parameters: input_schema })),
    items: messages.flatMap(({ role, content }) => {
      if (role !== "user") return role === "assistant" ? [{ reply: true }] : [];
      const said = blocks(content, "text").length > 0 ? [{ user: textOf(content) }] : [];
      return [...results(content).map((result) => ({ result })), ...said];
    }),
  };
}

function blocks(content, type) {
  const all = typeof content === "string" ? [{ type: "text", text: content }] : (content ?? []);
  return all.filter((block) => block.type === type);
}

function textOf(content) {
  return blocks(content, "text")
    .map((block) => block.text)
    .join("\n");
}

/** The real API wants each tool call answered in the very next message, and no result without its call. */
function pairingProblem(messages) {
  let open = [];
  for (const { content } of [...messages, {}]) {
    const answered = blocks(content, "tool_result").map((result) => result.tool_use_id);
    const unanswered = open.find((id) => !answered.includes(id));
    if (unanswered) return `tool_use ${unanswered} is not followed by its tool_result`;
    const stray = answered.find((id) => !open.includes(id));
    if (stray) return `tool_result ${stray} does not follow its tool_use`;
    open = blocks(content, "tool_use").map((call) => call.id);
  }
}

function events({ text, tools, ...step }, number, model) {
  const usage = { input_tokens: 1000, output_tokens: 100, ...step.usage };
  const parts = tools.map(({ name, input = {} }, position) => [
    { type: "tool_use", id: `toolu_${number}_${position}`, name, input: {} },
    { type: "input_json_delta", partial_json: JSON.stringify(input) },
  ]);
  if (text) {
    parts.unshift([
      { type: "text", text: "" },
      { type: "text_delta", text },
    ]);
  }
  const message = { id: `msg_${number}`, type: "message", role: "assistant", model, content: [] };
  return [
    { type: "message_start", message: { ...message, usage: { ...usage, output_tokens: 1 } } },
    ...parts.flatMap(([content_block, delta], index) => [
      { type: "content_block_start", index, content_block },
      { type: "content_block_delta", index, delta },
      { type: "content_block_stop", index },
    ]),
    { type: "message_delta", delta: { stop_reason: step.stop ?? (tools.length ? "tool_use" : "end_turn") }, usage },
    { type: "message_stop" },
  ];
}
