// Where people keep credentials.
import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, isAbsolute, join } from "node:path";
import { looksSecret } from "../../base/secret-variable.ts";

const list = (text: string): string[] => text.trim().split(/\s+/);

const IN_HOME = [
  ...list(`.ssh .gnupg .aws .azure .kube .docker .oci .netrc .git-credentials .pgpass .my.cnf .pypirc .vault-token
  .password-store .terraform.d/credentials.tfrc.json .terraformrc .pulumi/credentials.json .fly/config.yml
  .cargo/credentials .cargo/credentials.toml .gem/credentials .composer/auth.json .cache/huggingface/token
  .cache/huggingface/stored_tokens .local/share/keyrings .local/share/gem/credentials .local/share/opencode
  .claude/.credentials.json .claude/backups .claude.json .codex .gemini .bash_history .zsh_history .psql_history .mozilla
  Library/Keychains Library/Cookies`),
  "Library/Application Support/Google/Chrome",
  "Library/Application Support/Firefox",
];
const IN_CONFIG = list(`gh hub glab-cli gcloud git/credentials github-copilot op doctl heroku rclone sops stripe netlify
  .wrangler containers/auth.json composer/auth.json pypoetry/auth.toml pnpm/auth.ini google-chrome chromium`);
/** These hold settings too, so they are hidden only when they have a credential. */
const MIXED = list(`.npmrc .yarnrc .yarnrc.yml .bunfig.toml .config/pnpm/rc .pip/pip.conf .config/pip/pip.conf
  .config/uv/uv.toml .m2/settings.xml .gradle/gradle.properties .bundle/config .gemrc .bashrc .bash_profile .profile .zshrc
  .zshenv .zprofile .config/fish/config.fish .env .claude/settings.json`);
/** These name a file or folder with credentials. */
const POINTERS =
  list(`GOOGLE_APPLICATION_CREDENTIALS AWS_SHARED_CREDENTIALS_FILE AWS_CONFIG_FILE KUBECONFIG DOCKER_CONFIG
  GNUPGHOME GH_CONFIG_DIR CLOUDSDK_CONFIG AZURE_CONFIG_DIR NETRC PGPASSFILE CREDENTIALS_DIRECTORY CLAUDE_CONFIG_DIR CODEX_HOME`);

export function configHome(): string {
  return process.env.XDG_CONFIG_HOME || join(homedir(), ".config");
}

export function piFolder(): string {
  return (process.env.PI_CODING_AGENT_DIR || "~/.pi/agent").replace(/^~(?=\/|$)/, homedir);
}

export function userNpmrc(): string {
  return process.env.npm_config_userconfig || process.env.NPM_CONFIG_USERCONFIG || join(homedir(), ".npmrc");
}

/** The text of a file of settings, or none if it cannot be read. */
export function settingsIn(path: string): string {
  try {
    return new TextDecoder().decode(readFileSync(path));
  } catch {
    return "";
  }
}

/** Whether a line of settings spells out a credential. One that refers to a variable does not. */
export function hasCredential(line: string): boolean {
  const settings = line.matchAll(/([\w-]{1,100})["']?\s*[=:>]\s*["']?([^\s"'<]+)/g);
  const named = [...settings].some(
    ([, name = "", value = ""]) => looksSecret(name) && !/^(\$|true$|false$)/.test(value),
  );
  const inside = /:(_authToken|_auth|_password)\s*=\s*["']?[^\s$"']/.test(line);
  return named || inside || (looksSecret("", line) && !/:\$\{?\w+\}?@/.test(line));
}

/** `allowed` tells the variables whose files the project wants its commands to have. */
export function credentialPaths(allowed: (name: string) => boolean): string[] {
  const home = homedir();
  const pointsToOne = (name: string): boolean =>
    POINTERS.includes(name) || (name.endsWith("_FILE") && looksSecret(name.slice(0, -5)));
  const pointedTo = Object.entries(process.env)
    .filter(([name]) => pointsToOne(name) && !allowed(name))
    .flatMap(([, value = ""]) => value.split(delimiter).filter(isAbsolute));
  const mixed = [...MIXED.map((name) => join(home, name)), userNpmrc()];
  return [
    ...IN_HOME.map((name) => join(home, name)),
    ...IN_CONFIG.flatMap((name) => [join(home, ".config", name), join(configHome(), name)]),
    ...mixed.filter((path) => settingsIn(path).split("\n").some(hasCredential)),
    ...pointedTo,
    piFolder(),
    join(home, ".pi/agent"),
    "/run/secrets",
  ];
}

/** The sockets that would hand a command the user's rights. */
export function socketPaths(): string[] {
  const { SSH_AUTH_SOCK, XDG_RUNTIME_DIR, DOCKER_HOST = "" } = process.env;
  const services = list("docker.sock docker containerd podman dbus systemd/private user").map((name) => `/run/${name}`);
  const own = [
    SSH_AUTH_SOCK,
    XDG_RUNTIME_DIR,
    /^unix:\/\/(.*)/.exec(DOCKER_HOST)?.[1],
    `/tmp/tmux-${process.getuid?.()}`,
  ];
  return [...services, "/tmp/.X11-unix", ...own.flatMap((path) => path || [])];
}
