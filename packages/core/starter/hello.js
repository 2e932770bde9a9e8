// Run it with `workflows hello`, which needs no model, or with `workflows hello --ask "What is this project for?"`.
export const meta = {
  description: "List this folder, and have an agent answer a question about it.",
  args: { ask: { type: "string", label: "question" } },
};

phase("look");
const files = await sh("ls");
if (!args.ask) return `Hello from run ${runId}. This folder holds:\n${files}`;

phase("ask");
// With these written inside the call, every run would check for credentials first, even one without --ask.
const options = { label: "answer" };
return await agent(`Answer briefly, and change no file: ${args.ask}\n\nThis folder holds:\n${files}`, options);
