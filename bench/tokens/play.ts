import { readFileSync } from "node:fs";
import { join } from "node:path";
import { startModelServer } from "../../test/support/model-server.ts";
import { tempDir, tempRepo } from "../../test/support/temp.ts";
import { measure } from "../measure.ts";
import { type Body, tokensIn } from "./caches.ts";
import { type Provider, piFolder } from "./providers.ts";
import { repliesTo } from "./recording.ts";
import { CHECK, FILES } from "./sample.ts";

export interface Played {
  requests: number;
  input: number;
  uncached: number;
  dollars: number;
  suiteRuns: number;
  agentSuiteRuns: number;
  /** Those on the files that ship. */
  finalSuiteRuns: number;
  stdout: string;
}

interface Request {
  body: Body;
  userTexts: string[];
  lastToolResults: { isError: boolean; text: string }[];
}

/** Pi's system prompt names its own folder three times. pnpm's long path would make the floor and the release look dearer. */
function asInstalled(body: Body): Body {
  const folder = /(?<=: )\/[^"\\]*(?=\/node_modules\/@earendil-works\/pi-coding-agent)/g;
  return JSON.parse(JSON.stringify(body).replace(folder, "/usr/lib"));
}

/** Runs `node` with `args` in a new copy of the sample, with an empty cache, while the server plays the recording. */
export async function play(
  provider: Provider,
  args: string[],
  { heeds = true, strict = true, files = FILES } = {},
): Promise<Played> {
  const { prices } = provider;
  const cache = provider.cache();
  const sums = { requests: 0, input: 0, uncached: 0, dollars: 0, agentSuiteRuns: 0 };
  const played = new Map<string, number>();

  function answer({ body, userTexts: [prompt = ""], lastToolResults }: Request): object {
    const failed = lastToolResults.find(({ isError }) => isError);
    if (failed) throw new Error(`a tool call of the recording failed: ${failed.text}`);
    const position = played.get(prompt) ?? 0;
    played.set(prompt, position + 1);
    const reply = repliesTo(prompt, heeds)[position];
    if (!reply) throw new Error("the recording has no further reply for this session");

    const counted = cache(asInstalled(body));
    const { input, read, written } = counted;
    const output = tokensIn(JSON.stringify(reply));
    const plain = input - read - written;
    sums.requests++;
    sums.input += input;
    sums.uncached += input - read;
    sums.dollars +=
      (plain * prices.input + read * prices.cacheRead + written * prices.cacheWrite + output * prices.output) / 1e6;
    sums.agentSuiteRuns +=
      reply.tools?.filter((call) => "command" in call.input && call.input.command === CHECK).length ?? 0;
    return { ...reply, usage: provider.usage(counted, output) };
  }
  const server = await startModelServer(answer, { strict });

  const home = tempDir({
    suite: "",
    ".gitconfig": "[user]\nname = Sample\nemail = sample@example.invalid\n[init]\ndefaultBranch = main\n",
  });
  // The user's own settings, skills and instructions would be counted too.
  Object.assign(process.env, { GIT_CONFIG_GLOBAL: join(home, ".gitconfig"), GIT_CONFIG_NOSYSTEM: "1" });
  const own = { HOME: home, XDG_STATE_HOME: home, XDG_CONFIG_HOME: home, SUITE_LOG: join(home, "suite") };
  const env = { ...own, PI_CODING_AGENT_DIR: piFolder(server.url), NO_PROXY: "127.0.0.1", no_proxy: "127.0.0.1" };
  try {
    const { stdout } = await measure({ args: [...args, "--model", provider.model], cwd: tempRepo(files), env });
    const trees = readFileSync(env.SUITE_LOG, "utf8").trim().split("\n");
    const finalSuiteRuns = trees.filter((tree) => tree === trees.at(-1)).length;
    return { ...sums, suiteRuns: trees.length, finalSuiteRuns, stdout };
  } finally {
    await server.close();
  }
}
