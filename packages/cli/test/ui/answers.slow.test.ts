// The form for a run's question.
import { expect, test } from "vitest";
import { useBrowser } from "../../../../test/support/browser.ts";
import { startRun, waitForRun } from "../../../core/src/index.ts";
import { project } from "../overnight/support.ts";
import { shows, startApp } from "./support.ts";

const open = useBrowser();
const ASKS = `const version = await input("Which version?", { schema: { type: "string" } });
  const filler = Object.fromEntries([..."abcdefghijklmnop"].map((key) => [key + key, { type: "string" }]));
  const properties = { code: { type: "string", pattern: "^x", minLength: 3 }, ...filler,
    tags: { type: "array", minItems: 1, items: { enum: ["one", "two"] } } };
  return [version, await input("And the rest?", { schema: { type: "object", required: ["code"], properties } })];`;

test("Enter adds nothing to a one-line answer, a refusal is in view, and an empty optional choice is left out", async () => {
  const user = project({ scripts: { asks: ASKS } });
  const { cwd, runsDir } = user;
  const [app, { runId }] = await Promise.all([startApp(user), startRun("asks", { cwd, runsDir })]);
  const { page } = await open(app.at(`/runs/${runId}`));
  await page.locator(".asking").getByRole("textbox").fill("2.0.1");
  await page.keyboard.press("Enter");
  const answer = page.getByRole("button", { name: "Answer", exact: true });
  await answer.click();
  await shows(page, "h2", "And the rest?");
  await shows(page, ".asking", "at least 3");

  await page.getByLabel("code").fill("abc");
  await answer.click();
  await shows(page, ".asking .notice", "The answer was not taken");
  const top = () => page.$eval(".asking .notice", (one) => one.getBoundingClientRect().top / innerHeight);
  await expect.poll(top).toSatisfy((share) => share >= 0 && share < 1);

  await page.getByLabel("code").fill("xyz");
  await answer.click();
  await shows(page, "#verdict .badge", "done");
  expect((await waitForRun(runId, { runsDir })).result).toEqual(["2.0.1", { code: "xyz" }]);
});
