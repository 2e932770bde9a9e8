export const meta = {
  description: "Have an agent fix the code until a command passes.",
  args: {
    command: { type: "string", positional: true, required: true },
    tries: { type: "number", default: 3 },
  },
  exit: { red: 1 },
};

// One session, so that each try knows what the earlier ones did.
const fixer = await session();
for (let fixes = 0; ; fixes++) {
  // exec saves a failing outcome too, so a resume does not run the old tries again.
  const { code, stdout, stderr } = await exec(args.command);
  if (code === 0) return { status: "green", report: [`green after ${fixes} fixes`] };
  if (fixes === args.tries) return { status: "red", report: [`still red after ${fixes} fixes`] };

  phase(`fix ${fixes + 1}`);
  const output = (stdout + stderr).slice(-8000);
  await fixer.ask(`\`${args.command}\` fails. Fix the cause, and weaken no test. Its output ended:\n\n${output}`);
}
