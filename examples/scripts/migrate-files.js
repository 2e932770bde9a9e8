export const meta = {
  description: "Make one change in every matching file, and commit it on a new branch.",
  args: {
    change: { type: "text", positional: true, required: true },
    files: { type: "string", label: "pattern", required: true },
    verify: { type: "string", label: "command", default: 'test -s "$FILE"' },
  },
  worktree: true,
  exit: { partial: 1 },
};

const files = (await sh(["git", "ls-files", "-z", "--", args.files])).split("\0").filter(Boolean);

phase(`migrate ${files.length} files`);
const passed = await pipeline(
  files,
  (file) => agent(`Make this change in ${file}, and in no other file:\n\n${args.change}`, { label: file }),
  // The name travels in a variable, so the shell never reads it as code.
  (_reply, file) => ok(args.verify, { env: { FILE: file } }),
);

phase("commit");
const failed = files.filter((_file, index) => !passed[index]);
for (const file of failed) await sh(["git", "--literal-pathspecs", "checkout", args.start, "--", file]);
// A stop can come just after the commit, so this step must be safe to repeat.
await sh("git add -A && { git diff --cached --quiet || git commit -q --cleanup=verbatim -F -; }", {
  input: args.change,
});

const summary = `migrated ${files.length - failed.length} of ${files.length} files on ${worktree.branch}`;
return {
  status: failed.length > 0 ? "partial" : "migrated",
  report: [summary, ...failed.map((file) => `left as it was: ${file}`)],
};
