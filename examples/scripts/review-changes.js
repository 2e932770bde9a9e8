export const meta = {
  description: "Review each changed file with an agent of its own.",
  args: { since: { type: "string", label: "commit", default: "HEAD" } },
  exit: { findings: 1 },
};

const FINDINGS = {
  type: "array",
  items: {
    type: "object",
    properties: { line: { type: "integer" }, problem: { type: "string" } },
    required: ["line", "problem"],
  },
};

const root = await sh("git rev-parse --show-toplevel");
const diff = (option, ...paths) =>
  sh(["git", "--literal-pathspecs", "diff", ...option, "--end-of-options", args.since, "--", ...paths], { cwd: root });
const files = (await diff(["--name-only", "-z", "--diff-filter=d"])).split("\0").filter(Boolean);

phase(`review ${files.length} files`);
const reviews = await parallel(
  files.map((file) => async () => {
    const patch = await diff(["--no-color", "--no-ext-diff"], file);
    const task = `List the defects that this change brings into ${root}/${file}. Change no file.\n\n${patch}`;
    const findings = await agent(task, { schema: FINDINGS, label: file });
    return findings.map(({ line, problem }) => `${file}:${line} ${problem}`);
  }),
);

const findings = reviews.flat();
if (findings.length > 0) return { status: "findings", report: findings };
return { status: "clean", report: [`no findings in ${files.length} files`] };
