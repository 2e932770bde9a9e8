// The real Claude Code and Codex, at the versions that the docs name. They are installed from their makers' packages into
// a cache outside the repository. Each starts in an empty environment and a scratch home, and reaches only a model server.
import { execFileSync } from "node:child_process";
import { existsSync, globSync, mkdirSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { tempDir, writeFiles } from "./temp.ts";

export const PROGRAMS = {
  claude: {
    agent: "claude-code",
    package: "@anthropic-ai/claude-code",
    version: "2.1.358",
    bin: "claude-code-*/claude",
  },
  codex: { agent: "codex", package: "@openai/codex", version: "0.177.4", bin: "codex/bin/codex.js" },
};

const TOOLS =
  process.env.WORKFLOWS_TOOLS ?? join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "workflows/tools");

/** The path of `claude` or `codex`. Start it only through `agentPrograms`. */
function install(name) {
  const { package: wanted, version, bin } = PROGRAMS[name];
  const folder = join(TOOLS, `${name}-${version}`);
  if (!existsSync(folder)) {
    mkdirSync(TOOLS, { recursive: true });
    // Test files run side by side, so none may find a folder that another is still filling.
    const draft = mkdtempSync(`${folder}-`);
    try {
      const flags = ["--prefix", draft, "--ignore-scripts", "--no-audit", "--no-fund"];
      execFileSync("npm", ["install", ...flags, `${wanted}@${version}`], { cwd: draft, stdio: "pipe" });
      renameSync(draft, folder);
    } catch (error) {
      if (!existsSync(folder)) throw error;
    } finally {
      rmSync(draft, { recursive: true, force: true });
    }
  }
  const [found] = globSync(join("node_modules", dirname(wanted), bin), { cwd: folder });
  if (!found) throw new Error(`${folder} has no ${name} for this machine; delete it, and it is installed again`);
  return join(folder, found);
}

const quoted = (word) => `'${word.replaceAll("'", "'\\''")}'`;

/**
 * Makes the commands `claude` and `codex`, whose model is `server` from `startModelServer`. They drop the environment of
 * whoever starts them, so a test may start them itself, as `paths.claude`, or put them on the PATH with `env`.
 * - `only`: the programs to make. Any other stays unusable.
 * - `loggedIn: false` leaves out the dummy keys.
 * - `env`: more variables for the programs, and so for the MCP servers that they start. `undefined` removes one.
 * - `codexConfig`: more top-level lines for Codex's config.toml.
 */
export function agentPrograms(server, { only = Object.keys(PROGRAMS), loggedIn = true, env, codexConfig = "" } = {}) {
  const [home, bin] = [tempDir({ "tmp/.keep": "" }), tempDir()];
  const PATH = [bin, dirname(process.execPath), "/usr/local/bin", "/usr/bin", "/bin"].join(delimiter);
  const variables = {
    ...{ PATH, HOME: home, TMPDIR: join(home, "tmp") },
    // Whatever is meant for another host comes to the server too, which tunnels nothing.
    ...{ HTTP_PROXY: server.url, HTTPS_PROXY: server.url, NO_PROXY: "127.0.0.1" },
    ...{ ANTHROPIC_BASE_URL: server.url, CLAUDE_CODE_MAX_RETRIES: "0" },
    ...{ CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1", DISABLE_TELEMETRY: "1", DISABLE_AUTOUPDATER: "1" },
    ...(loggedIn && { ANTHROPIC_API_KEY: "dummy", SCRIPTED_KEY: "dummy" }),
    ...env,
  };
  writeFiles(home, {
    ".codex/config.toml": `model_provider = "scripted"
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false
otel.metrics_exporter = "none"
features.plugins = false
features.apps = false
${codexConfig}
[model_providers.scripted]
name = "scripted"
base_url = "${server.url}/v1"
request_max_retries = 0
stream_max_retries = 0
${loggedIn ? 'env_key = "SCRIPTED_KEY"' : "requires_openai_auth = true"}
`,
  });
  const words = Object.entries(variables).flatMap(([name, value]) => (value ? quoted(`${name}=${value}`) : []));
  // A run knows its processes by these two.
  const markers = ["WORKFLOWS_RUN_ID", "WORKFLOWS_SHELL"].map((name) => `\${${name}+"${name}=$${name}"}`);
  const started = join(home, "started");
  for (const name of only) {
    const line = ["exec env -i", ...words, ...markers, quoted(install(name)), '"$@"'].join(" ");
    writeFiles(bin, { [name]: `#!/bin/sh\necho $$ >> ${quoted(started)}\n${line}\n` });
  }
  return {
    home,
    /** A file with the id of each process that was started, one a line. */
    started,
    paths: Object.fromEntries(only.map((name) => [name, join(bin, name)])),
    env: { PATH: bin + delimiter + process.env.PATH },
  };
}
