// OpenAI's Responses API, for a reasoning model whose replies are not stored.
import { chatCompletions, isSystem, textOf, toolProblem } from "./chat-completions.ts";

export const responses = {
  route: /\/responses$/,
  refusal: chatCompletions.refusal,

  problem({ input, tools = [] }) {
    const answered = input.filter(({ type }) => type === "function_call_output").map(({ call_id }) => call_id);
    for (const [index, { type, id = "fc", call_id, encrypted_content }] of input.entries()) {
      if (type === "function_call" && !answered.includes(call_id)) return `no output for the call ${call_id}`;
      if (type === "function_call" && !id.startsWith("fc")) return `the id ${id} does not begin with fc`;
      const followed = ["message", "function_call", "custom_tool_call"].includes(input[index + 1]?.type);
      if (type === "reasoning" && !(encrypted_content && followed)) return `${id} lacks its content or its next item`;
    }
    return toolProblem(tools.filter(({ type }) => type === "function"));
  },

  read({ input, tools = [] }) {
    const nameOf = (id) => input.find(({ call_id }) => call_id === id)?.name;
    return {
      system: input.filter(isSystem).map(({ content }) => textOf(content)),
      tools,
      items: input.map(({ type, role, content, call_id, output }) => ({
        reply: role === "assistant" || type === "function_call",
        ...(role === "user" && { user: textOf(content) }),
        ...(output !== undefined && { result: { name: nameOf(call_id), text: textOf(output), isError: false } }),
      })),
    };
  },

  events({ text, tools, usage, response, failure }, number) {
    if (failure) return [{ type: "response.failed", response: { status: "failed", error: failure } }];
    const said = { type: "message", id: `msg_${number}`, role: "assistant", content: [{ type: "output_text", text }] };
    const output = [
      { type: "reasoning", id: `rs_${number}`, summary: [], encrypted_content: `secret ${number}` },
      ...(text ? [said] : []),
      // Codex groups its tools in namespaces, and some take a text.
      ...tools.map(({ name, namespace, input = {} }, index) => ({
        type: typeof input === "string" ? "custom_tool_call" : "function_call",
        id: `fc_${number}_${index}`,
        call_id: `call_${number}_${index}`,
        name,
        namespace,
        ...(typeof input === "string" ? { input } : { arguments: JSON.stringify(input) }),
      })),
    ];
    const id = `resp_${number}`;
    const used = { input_tokens: 1000, output_tokens: 100, ...usage };
    used.total_tokens = used.input_tokens + used.output_tokens;

    return [
      { type: "response.created", response: { id } },
      ...output.flatMap((item, output_index) => [
        { type: "response.output_item.added", output_index, item: { ...item, content: [], arguments: "" } },
        { type: "response.output_item.done", output_index, item },
      ]),
      { type: "response.completed", response: { id, status: "completed", output, usage: used, ...response } },
    ];
  },
};
