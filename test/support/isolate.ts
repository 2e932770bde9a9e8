// Runs before each test file, so that no test reads or writes the developer's Git, Pi or run state.
import { mkdirSync, realpathSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { afterAll } from "vitest";
import { removeTempDirs, tempDir } from "./temp.ts";

const home = tempDir();
mkdirSync(join(home, "pi"));
writeFileSync(
  join(home, "gitconfig"),
  "[user]\nname = Test\nemail = test@example.invalid\n[init]\ndefaultBranch = main\n[core]\nfsync = none\n[maintenance]\nauto = false\n",
);

// The developer's own Claude Code and Codex have their logins. A test that wants these programs uses agent-programs.ts.
const absent = "#!/bin/sh\nexit 127\n";
process.env.PATH = tempDir({ claude: absent, codex: absent }) + delimiter + process.env.PATH;

// The opt-in live test needs the real credentials.
if (!process.env.WORKFLOWS_LIVE_MODEL) {
  for (const name of Object.keys(process.env)) {
    if (/^(GIT_(?!SSL)|PI_|ANTHROPIC_|CLAUDE|CODEX_|AWS_(?!CA_)|WORKFLOWS_QUEUE)|_API_KEY$|_TOKEN$/.test(name))
      delete process.env[name];
  }
  Object.assign(process.env, { PI_CODING_AGENT_DIR: join(home, "pi"), PI_OFFLINE: "1" });
}
Object.assign(process.env, {
  GIT_CONFIG_GLOBAL: join(home, "gitconfig"),
  GIT_CONFIG_NOSYSTEM: "1",
  // Anybody may have made the temporary folder a repository.
  GIT_CEILING_DIRECTORIES: realpathSync(tmpdir()),
  // The tests start npm and both Pis hundreds of times.
  NODE_COMPILE_CACHE: join(tmpdir(), "node-compile-cache"),
  XDG_STATE_HOME: join(home, "state"),
});

afterAll(removeTempDirs);
