export const meta = {
  name: "audit",
  description: "Look for a defect in each file, have it checked, and propose a fix.",
  phases: [{ title: "Find" }, { title: "Verify" }, { title: "Propose" }],
};

const VERDICT = { type: "object", properties: { real: { type: "boolean" } }, required: ["real"] };

const proposals = await pipeline(
  args.files,
  (file) => agent(`Find the worst defect in ${file}.`, { label: `find ${file}`, phase: "Find", model: "sonnet" }),
  async (defect, file) => {
    const options = { label: `verify ${file}`, phase: "Verify", schema: VERDICT, effort: "high" };
    const verdict = defect && (await agent(`Verify this claim about ${file}: ${defect}`, options));
    return verdict?.real ? defect : null;
  },
  (defect, file) => defect && agent(`Propose a fix in ${file} for: ${defect}`, { label: `fix ${file}`, phase: "Propose" }),
);

return { proposals: proposals.filter(Boolean), outputTokens: budget.spent() };
