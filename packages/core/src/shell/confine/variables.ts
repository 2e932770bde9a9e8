// The environment of a confined command.
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { looksSecret } from "../../base/secret-variable.ts";
import { hasCredential, piFolder, settingsIn, userNpmrc } from "./credentials.ts";

/** The keys of the providers that the agents know. Cloud credentials and HF_TOKEN serve much else, so they are ordinary secrets. */
const PROVIDER_KEY = new RegExp(
  `^(${`AI_GATEWAY ANTHROPIC ANT_LING AZURE_OPENAI BASETEN CEREBRAS CLAUDE_CODE CLOUDFLARE CODEX COPILOT DEEPSEEK FIREWORKS
  GEMINI GOOGLE_CLOUD GROQ KIMI META MINIMAX MISTRAL MOONSHOT NVIDIA OPENAI OPENCODE OPENROUTER QWEN RADIUS TOGETHER TYPESAFE XAI XIAOMI
  ZAI`.replace(/\s+/g, "|")})_((\\w+_)?API_KEY|(AUTH|OAUTH|GITHUB)_TOKEN)$|^AWS_BEARER_TOKEN_BEDROCK$`,
);

/** Each run fills caches of its own, so it cannot leave anything in the user's. */
const CACHES = {
  XDG_CACHE_HOME: "",
  npm_config_cache: "npm",
  NPM_CONFIG_CACHE: "npm",
  npm_package_config_node_gyp_devdir: "node-gyp",
  PNPM_HOME: "pnpm",
  YARN_GLOBAL_FOLDER: "yarn-berry",
  BUN_INSTALL_CACHE_DIR: "bun",
  COREPACK_HOME: "corepack",
  DENO_DIR: "deno",
  PIP_CACHE_DIR: "pip",
  UV_CACHE_DIR: "uv",
  POETRY_CACHE_DIR: "poetry",
  CARGO_HOME: "cargo",
  GOPATH: "go",
  GOMODCACHE: "go/pkg/mod",
  GOCACHE: "go-build",
  GRADLE_USER_HOME: "gradle",
  BUNDLE_USER_CACHE: "bundler",
  COMPOSER_CACHE_DIR: "composer",
};

/** The variables that commands do not get, each with whether `allowEnv` could let it through. */
export function withheldVariables(allowed: (name: string) => boolean): Map<string, boolean> {
  const keys = customKeys();
  const withheld = new Map<string, boolean>();
  for (const [name, value] of Object.entries(process.env)) {
    if (PROVIDER_KEY.test(name) || keys.has(name)) withheld.set(name, false);
    else if (looksSecret(name, value) && !allowed(name) && !/^GIT_CONFIG_(KEY|VALUE)_/.test(name))
      withheld.set(name, true);
  }
  return withheld;
}

export function nameMatcher(patterns: readonly string[] = []): (name: string) => boolean {
  const tests = patterns.map((pattern) => new RegExp(`^${pattern.replaceAll(".", "\\.").replaceAll("*", ".*")}$`));
  return (name) => tests.some((test) => test.test(name));
}

/** The variables that the user's own providers take their keys from. */
function customKeys(): Set<string> {
  const text = ["models.json", "auth.json"].map((name) => settingsIn(join(piFolder(), name))).join("\n");
  const values = text.matchAll(/"(?:apiKey|key|authorization|[\w-]*-(?:key|token))"\s*:\s*"(?!!)([^"]*)"/gi);
  return new Set([...values].flatMap(([, value = ""]) => [value, ...(value.match(/(?<=\$\{?)\w+/g) ?? [])]));
}

/** Fills `folder` with a temporary folder, caches and settings, and gives the variables that lead there. */
export function privateHome(folder: string, withheld: Iterable<string>): Record<string, string | undefined> {
  const [tmp, cache, npmrc] = ["tmp", "cache", "npmrc"].map((name) => join(folder, name)) as [string, string, string];
  const { env } = process;
  const hidden = new Set(withheld);
  if (!existsSync(cache)) {
    mkdirSync(join(cache, "cargo"), { recursive: true });
    const cargo = settingsIn(join(env.CARGO_HOME ?? join(homedir(), ".cargo"), "config.toml"));
    writeFileSync(join(cache, "cargo/config.toml"), withoutCredentials(cargo, hidden));
  }
  mkdirSync(tmp, { recursive: true, mode: 0o700 });
  writeFileSync(npmrc, withoutCredentials(settingsIn(userNpmrc()), hidden));
  const browsers = join(env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "ms-playwright");
  // Clients would go straight to a private address, which only the proxy can reach.
  const direct = "localhost,127.0.0.1,::1";
  return {
    ...Object.fromEntries([...hidden].map((name) => [name, undefined])),
    ...Object.fromEntries(gitCredentials()),
    ...Object.fromEntries(Object.entries(CACHES).map(([name, path]) => [name, join(cache, path)])),
    ...(existsSync(browsers) && !env.PLAYWRIGHT_BROWSERS_PATH && { PLAYWRIGHT_BROWSERS_PATH: browsers }),
    ...{ npm_config_userconfig: npmrc, NPM_CONFIG_USERCONFIG: npmrc },
    ...{ NO_PROXY: direct, no_proxy: direct, npm_config_proxy: undefined, npm_config_https_proxy: undefined },
    // Go's read-only folders would otherwise outlast `delete`.
    GOFLAGS: `${env.GOFLAGS ?? ""} -modcacherw`.trim(),
  };
}

/** The user's own proxy goes too, since ours is the only way out, and passes requests on to theirs. */
function withoutCredentials(text: string, hidden: ReadonlySet<string>): string {
  const usesHidden = (line: string): boolean => (line.match(/(?<=\$\{)\w+/g) ?? []).some((name) => hidden.has(name));
  return text
    .split("\n")
    .filter((line) => !hasCredential(line) && !usesHidden(line) && !/^\s*(https?-|no)?proxy\s*=/.test(line))
    .join("\n");
}

/** CI jobs pass Git its credentials as settings in the environment. Git wants them all there, so each gets a stand-in. */
function gitCredentials(): [string, string][] {
  return Object.entries(process.env).flatMap(([name, key = ""]) => {
    const [, number] = /^GIT_CONFIG_KEY_(\d+)$/.exec(name) ?? [];
    const value = `GIT_CONFIG_VALUE_${number}`;
    if (number === undefined) return [];
    const isSecret = /extraheader|^credential\.|:\/\/[^/]*@/i.test(key) || looksSecret("", process.env[value]);
    return isSecret ? [[name, "workflows.withheld"] as [string, string], [value, ""]] : [];
  });
}
