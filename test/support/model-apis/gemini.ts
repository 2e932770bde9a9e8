// Google's generateContent API, for a model that checks the signatures of its tool calls.

const SIGNATURE = Buffer.from("signed").toString("base64");
const ACCEPTED = [SIGNATURE, "skip_thought_signature_validator"];

export const gemini = {
  route: /:streamGenerateContent$/,
  refusal: ({ status, type, message }) => ({ error: { code: status, message, status: type } }),

  problem({ contents }) {
    const turnStart = contents.findLastIndex(({ role, parts }) => role === "user" && parts.some(({ text }) => text));
    for (const [index, { parts }] of contents.entries()) {
      if (parts.length === 0) return `content ${index} has no parts`;
      const calls = parts.filter((part) => part.functionCall);
      if (calls.length === 0) continue;
      const results = contents[index + 1]?.parts.filter((part) => part.functionResponse);
      if (results?.length !== calls.length) return `content ${index} is not followed by a response for each call`;
      if (index > turnStart && !ACCEPTED.includes(calls[0].thoughtSignature))
        return `the function call in content ${index} is missing a thought_signature`;
    }
  },

  read: ({ systemInstruction, contents, tools = [] }) => ({
    system: systemInstruction?.parts.map(({ text }) => text) ?? [],
    tools: tools
      .flatMap((tool) => tool.functionDeclarations)
      .map(({ name, parametersJsonSchema }) => ({ name, parameters: parametersJsonSchema })),
    items: contents.flatMap(({ role, parts }) => (role === "model" ? [{ reply: true }] : parts.map(readPart))),
  }),

  events({ text, tools, stop = "STOP", usage }) {
    const calls = tools.map(({ name, input = {} }, index) => ({
      functionCall: { name, args: input },
      ...(index === 0 && { thoughtSignature: SIGNATURE }),
    }));
    const usageMetadata = { promptTokenCount: 1000, candidatesTokenCount: 100, ...usage };
    return [
      ...(text ? [{ candidates: [{ content: { role: "model", parts: [{ text }] } }] }] : []),
      { candidates: [{ content: { role: "model", parts: calls }, finishReason: stop }], usageMetadata },
    ];
  },
};

function readPart({ text, functionResponse }) {
  if (!functionResponse) return { user: text };
  const { output, error } = functionResponse.response;
  return { result: { name: functionResponse.name, text: output ?? error, isError: error !== undefined } };
}
