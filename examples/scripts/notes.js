export const meta = {
  description: "Publish release notes once you agree.",
  args: { release: { type: "string", positional: true, required: true } },
};

phase("draft");
await sh("echo drafted >> drafts.log");

phase("read");
const changes = await sh(["cat", "changes.txt"]);
const notes = `${args.release}: ${changes}`;

const question = `Publish "${notes}"?`;
const agreed = await input(question, { schema: { type: "boolean" } });
if (!agreed) return "kept back";

await sh("cat > notes.txt", { input: notes });
return `published ${notes}`;
