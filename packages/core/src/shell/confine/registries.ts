import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { configHome, settingsIn, userNpmrc } from "./credentials.ts";

interface Manager {
  /** Where it fetches from unless it is set otherwise. */
  usual: string[];
  /** Matches the setting that takes the place of those, as `name=value`, `name: value` or a section's head. */
  replacedBy?: RegExp;
  variables?: RegExp;
  files: string[];
}

function managers(project: string): Manager[] {
  const { env } = process;
  const home = (...names: string[]): string[] => names.map((name) => join(homedir(), name));
  const config = (name: string): string => join(configHome(), name);
  const both = (...names: string[]): string[] => [...home(...names), ...names.map((name) => join(project, name))];
  const globalNpmrc = env.npm_config_globalconfig ?? join(dirname(process.execPath), "../etc/npmrc");
  return [
    {
      usual: ["registry.npmjs.org", "registry.yarnpkg.com", "repo.yarnpkg.com"],
      replacedBy: /^(npm_config_)?registry\s*=/i,
      variables: /^(npm_config_.*registry|YARN_(NPM_)?REGISTRY(_SERVER)?|COREPACK_NPM_REGISTRY)$/i,
      files: [userNpmrc(), globalNpmrc, "/etc/npmrc", join(project, ".npmrc"), config("pnpm/rc")],
    },
    { usual: [], files: [...both(".yarnrc", ".yarnrc.yml"), ...home(".bunfig.toml"), join(project, "bunfig.toml")] },
    {
      usual: ["pypi.org", "files.pythonhosted.org"],
      replacedBy: /^(pip_|uv_)?index[-_]url\s*[=:](?!.*\/pypi\.org)/i,
      variables: /^(PIP|UV)_(EXTRA_|DEFAULT_)?INDEX(_URL)?$/,
      files: [
        ...[env.PIP_CONFIG_FILE ?? "", "/etc/pip.conf", ...home(".pip/pip.conf"), config("pip/pip.conf")],
        ...[config("uv/uv.toml"), join(project, "uv.toml")],
      ],
    },
    {
      usual: ["index.crates.io", "static.crates.io"],
      replacedBy: /^replace-with\s*=/,
      variables: /^CARGO_REGISTRIES_\w+_INDEX$/,
      files: [join(env.CARGO_HOME ?? join(homedir(), ".cargo"), "config.toml"), join(project, ".cargo/config.toml")],
    },
    {
      usual: ["proxy.golang.org", "sum.golang.org"],
      replacedBy: /^GOPROXY=(?!.*proxy\.golang\.org)./,
      variables: /^GOPROXY$/,
      files: [config("go/env")],
    },
    { usual: ["rubygems.org", "index.rubygems.org"], files: [...home(".gemrc"), ...both(".bundle/config")] },
    { usual: ["repo.maven.apache.org", "repo1.maven.org"], replacedBy: /<mirror>/, files: home(".m2/settings.xml") },
  ];
}

/** A comment, a proxy, or an address that only describes somebody or something. */
const NO_SOURCE = /^(#|;|<!--|init[-.])|^\W*(https?[-_]?|no)?proxy\b|xmlns|schemaLocation|\.xsd/i;

/** The hosts that the package managers of this user and this project fetch from. */
export function registryHosts(project: string): string[] {
  const hosts = managers(project).flatMap(({ usual, replacedBy, variables, files }) => {
    const set = Object.entries(process.env).filter(([name]) => variables?.test(name));
    const lines = [...set.map((pair) => pair.join("=")), ...files.flatMap((file) => settingsIn(file).split("\n"))]
      .map((line) => line.trim().replace(/\$\{(\w+)\}/g, (_, name: string) => process.env[name] ?? ""))
      .filter((line) => !NO_SOURCE.test(line));
    const named = lines.flatMap((line) => line.match(/https?:\/\/[^\s"'<>,|]+/gi) ?? []).flatMap(hostOf);
    const replaced = lines.some((line) => replacedBy?.test(line) && !line.includes(`//${usual[0]}`));
    return [...(replaced ? [] : usual), ...named];
  });
  return [...new Set(hosts)];
}

/** On the machine itself, one port is all that a registry stands for. */
function hostOf(address: string): string[] {
  const url = URL.parse(address);
  if (!url) return [];
  const isLocal = /^(localhost|127\..*|\[::1\])$/.test(url.hostname);
  return [isLocal && !url.port ? `${url.host}:${url.protocol === "https:" ? 443 : 80}` : url.host];
}
