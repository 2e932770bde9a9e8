import { hash } from "node:crypto";
import { shellCommand, type UntrustedHook } from "@workflows/git";
import { looksSecret } from "../../base/secret-variable.ts";
import { listed, type Notice } from "./notice.ts";

export type Config = Record<string, string[]>;

/** What Git, `gh` and editors write by themselves as anybody works. */
const ROUTINE = /^(?:branch|submodule|lfs|gui|maintenance|gitbutler|vscode)\.|^remote\..*\.(?:gh-resolved|fetch)$/;
const HIDDEN = "sha256:";

/** It is saved for the length of a turn, and its values end up in a warning. */
export function withoutCredentials(config: Config): Config {
  const hide = (key: string, value: string): string =>
    /extraheader$/.test(key) || /:\/\/[^/@]{16,}@/.test(value) || looksSecret(key.replace(/.*\./, ""), value)
      ? HIDDEN + hash("sha256", value).slice(0, 4)
      : value;
  const watched = Object.entries(config).filter(([key]) => !ROUTINE.test(key));
  return Object.fromEntries(watched.map(([key, values]) => [key, values.map((value) => hide(key, value))]));
}

export function configNotices(repository: string, before: Config, after: Config): Notice[] {
  const isNewRemote = (key: string): boolean => /^remote\..*\.url$/.test(key) && !before[key];
  const keys = Object.keys({ ...before, ...after }).filter(
    (key) => JSON.stringify(before[key]) !== JSON.stringify(after[key]) && !isNewRemote(key),
  );
  if (keys.length === 0) return [];
  const config = (...args: string[]): string => shellCommand("git", "-C", repository, "config", ...args);
  const lost = keys.filter((key) => before[key]?.some((value) => value.startsWith(HIDDEN)));
  const undo = keys
    .filter((key) => !lost.includes(key))
    .flatMap(
      (key) =>
        before[key]?.map((value, index) => config(index ? "--add" : "--replace-all", key, value)) ??
        config("--unset-all", key),
    );
  const text = [
    `the repository's Git config changed while an agent worked: ${listed(keys)}`,
    lost.length > 0 && `no copy is kept of a credential, so set ${listed(lost)} again yourself`,
    undo.length > 0 && `unless that was you, undo it with: ${undo.join(" && ")}`,
  ];
  return [{ key: `config ${keys.join(" ")}`, text: text.filter(Boolean).join("; ") }];
}

/** A hook manager installs a dozen at once, and they share a warning. */
export function hookNotices(hooks: UntrustedHook[]): Notice[] {
  const paths = hooks.filter(({ original }) => !original).map(({ path }) => path);
  const [which, them] = paths.length > 1 ? ["hooks", "them"] : ["hook", "it"];
  const appeared = `the Git ${which} ${listed(paths)} appeared during the run, so the run's own Git steps skip ${them}`;
  return [
    ...(paths.length > 0
      ? [
          {
            key: `hook ${paths.join("\0")}`,
            text: `${appeared}; unless that was you, remove ${them} with: ${shellCommand("rm", ...paths)}`,
          },
        ]
      : []),
    ...hooks.flatMap(({ path, change, original }) => {
      if (!original) return [];
      const problem = `the Git hook ${path} was ${change} during the run, so the run's own Git steps use it as it was`;
      const undo = `${shellCommand("rm", "-f", path)} && ${shellCommand("cp", original, path)}`;
      return { key: `hook ${path}`, text: `${problem}; unless that was you, put it back with: ${undo}` };
    }),
  ];
}
