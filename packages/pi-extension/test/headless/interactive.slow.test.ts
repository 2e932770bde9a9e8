import { expect, test } from "vitest";
import { PI_GENERATIONS } from "../../../../test/support/pi-binary.ts";
import { outcomeOf, project } from "./real-pi.ts";

const FILES = {
  ".workflows/workflows/branchy.js": `export const meta = { worktree: true }; return worktree.branch`,
  ".pi/workflows/gate.workflow.ts": `import { createInteractiveStep, createWorkflow } from "@kimchi-dev/kimchi-workflows";
    import { Type } from "typebox";
    export default createWorkflow({ name: "gate" }).then(createInteractiveStep({
      name: "approve", request: Type.Object({ plan: Type.String() }), output: Type.Enum(["go"]),
      buildRequest: () => ({ plan: "Two steps" }),
      async render({ request, ui, mode, hasUI, write }) {
        const { DynamicBorder } = await import("@mariozechner/pi-coding-agent");
        write([mode, hasUI, typeof DynamicBorder].join());
        return ui.input(request.plan);
      },
    })).commit();`,
};

test.each(PI_GENERATIONS)(
  "an interactive step renders in %s Pi, and stays open without an answer",
  async (generation) => {
    const { open, callTool, server } = await project(generation, FILES);
    const replies = [{ cancelled: true }, { value: "stop" }, { value: "go" }];
    const pi = await open({ onDialog: () => replies.shift() });
    const waiting = await callTool(pi, { name: "gate" });
    expect(waiting.text).toMatch(/waiting\n.*"request":\{"plan":"Two steps"\}/);
    const [, runId] = /run (\S+)/.exec(waiting.text);
    expect((await outcomeOf(pi, `/workflow resume ${runId}`)).details.ending).toEqual(["go"]);
    expect(pi.ui("input").map(({ title }) => title)).toEqual(Array(3).fill("Two steps"));
    expect(pi.notices().map(({ message }) => message)).toEqual(
      expect.arrayContaining(["rpc,true,function", expect.stringContaining("approve was not taken")]),
    );
    if (generation !== "new") return;

    expect(server.requests.at(-1).system).toMatch(/branchy, .*ship: install <command>, /);
    expect(server.requests.at(-1).system).toMatch(/branchy, .*ship: pr\./);
    const { text, structuredContent } = await callTool(pi, { name: "branchy" });
    expect(text).toContain(`branch: ${structuredContent.result}`);
    expect(structuredContent.branch).toBe(structuredContent.result);
  },
);
