// These tests load the built package and start the built command, so they need `pnpm build` first.
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { cli } from "../../../../test/support/cli.ts";
import { agentDir, startModelServer } from "../../../../test/support/model-server.ts";
import { startPi } from "../../../../test/support/pi-binary.ts";
import { tempRepo } from "../../../../test/support/temp.ts";

export const PACKAGE = join(import.meta.dirname, "../..");
// Both generations of Pi know these.
const OPUS = "claude-opus-4-5";
export const HAIKU = "claude-haiku-4-5";

const SCRIPTS = {
  ".workflows/workflows/count.js": `
    export const meta = { description: "Count characters.", args: { text: { type: "text", positional: true, required: true }, loud: { type: "boolean" } } };
    phase("counting");
    const bytes = Number(await sh("wc -c", { input: args.text }));
    log("counted");
    return { bytes, loud: args.loud, report: [bytes + " bytes"] };`,
  ".workflows/workflows/slow.js": `
    phase("first");
    await sh("echo once >> ran");
    phase("second");
    await sh("test -e go || { echo $PPID > runner; echo $$ > sleeper; exec sleep 600; }");
    return "through";`,
  ".workflows/workflows/gate.js": `
    phase("held");
    await sh("until test -e go; do sleep 0.05; done");
    return "opened";`,
  ".workflows/workflows/broken.js": `phase("fine"); await sh("true"); phase("doomed"); await sh("echo no luck >&2; exit 3");`,
  ".workflows/workflows/asks.js": `
    phase("asking");
    return "chose " + await input("Which colour?", { schema: { type: "string", enum: ["red", "green"] } });`,
};

/** A repository, a scripted model, a terminal, and `open`, which starts one more Pi on them. */
export async function project(generation, files = SCRIPTS) {
  const server = await startModelServer();
  onTestFinished(() => server.close());
  const home = agentDir(server, { defaultProvider: "anthropic", defaultModel: OPUS });
  const cwd = tempRepo({ "README.md": "wrold\n", ...files });
  const terminal = cli(cwd, { env: { PI_CODING_AGENT_DIR: home } });
  const open = ({ env, ...options } = {}) =>
    startPi(generation, {
      cwd,
      agentDir: home,
      extensions: [PACKAGE],
      env: { XDG_STATE_HOME: terminal.env.XDG_STATE_HOME, ...env },
      ...options,
    });

  /** Has the model call the tool, with `during` as the replies inside the run. Gives what Pi and the model got. */
  async function callTool(pi, input, during = []) {
    server.push(call("workflow", input), ...during);
    await pi.turn("go");
    return { ...toolEnds(pi).at(-1).result, ...server.requests.at(-1).lastToolResults[0] };
  }
  const runs = async () => (await terminal.run(["list", "--json"])).json;
  return { server, home, cwd, terminal, open, callTool, runs };
}

export const call = (name, input = {}) => ({ tools: [{ name, input }] });
export const respond = (answer) => call("respond", { answer });
export const toolEnds = (pi) => pi.events.filter(({ type }) => type === "tool_execution_end");
export const widget = (pi) => pi.ui("setWidget").at(-1)?.widgetLines?.join("\n");

export function outcomes(pi) {
  const ended = pi.events.filter(({ type }) => type === "message_end");
  return ended.map(({ message }) => message).filter(({ customType }) => customType === "workflow-outcome");
}

/** Types a command and waits for the outcome that it posts, or for its error. */
export async function outcomeOf(pi, line) {
  const before = { outcomes: outcomes(pi).length, notices: pi.notices().length };
  await pi.type(line);
  const error = () =>
    pi
      .notices()
      .slice(before.notices)
      .find(({ level }) => level === "error");
  return pi.waitFor(() => outcomes(pi)[before.outcomes] ?? error());
}
export const said = async (pi, line) => (await pi.command(line)).map(({ message }) => message).join("\n");
