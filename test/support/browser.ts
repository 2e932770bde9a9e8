// Drives the machine's Chromium. Playwright's own download of a browser is never used.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const MAC_CHROME = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome";
const REMEDY = "install Chromium, or set WORKFLOWS_CHROMIUM to the path of Chromium or Chrome";
const INSTALL_MS = 600_000;

function findChromium() {
  const given = process.env.WORKFLOWS_CHROMIUM;
  if (given && !existsSync(given)) throw new Error(`WORKFLOWS_CHROMIUM names ${given}, which is missing; ${REMEDY}`);
  const onPath = NAMES.flatMap((name) => process.env.PATH.split(delimiter).map((dir) => join(dir, name)));
  return given || [...onPath, MAC_CHROME].find((path) => existsSync(path));
}

/** Two test files can start at once, so they take turns, and neither starts a browser that is half installed. */
function installedChromium() {
  const canInstall = process.getuid?.() === 0 && existsSync("/etc/debian_version");
  if (!canInstall || process.env.WORKFLOWS_CHROMIUM) return findChromium();
  const install = "apt-get update -qq && apt-get -o DPkg::Lock::Timeout=300 install -qq --yes chromium";
  const anyFound = NAMES.map((name) => `command -v ${name}`).join(" || ");
  const { status, stderr } = spawnSync(
    "flock",
    ["/run/lock/workflows-chromium.lock", "sh", "-c", `${anyFound} || { ${install}; }`],
    { env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" }, encoding: "utf8", timeout: INSTALL_MS },
  );
  if (status !== 0) throw new Error(`apt-get could not install Chromium; ${REMEDY}\n${stderr}`);
  return findChromium();
}

function launchChromium() {
  const executablePath = installedChromium();
  if (!executablePath) throw new Error(`these tests need a browser; ${REMEDY}`);
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/**
 * Starts one browser for the test file. The result opens `url` with Playwright's context options, and gives
 * `{ page, outside, problems }`: the requests for anything but that file or that server, which are all refused, and
 * the page's errors.
 */
export function useBrowser() {
  let browser: Awaited<ReturnType<typeof launchChromium>>;
  beforeAll(async () => {
    browser = await launchChromium();
  }, 2 * INSTALL_MS);
  afterAll(() => browser?.close());

  return async (url, options = {}) => {
    const context = await browser.newContext({ viewport: { width: 1280, height: 900 }, ...options });
    onTestFinished(() => context.close());
    context.setDefaultTimeout(Number(process.env.PAGE_MS ?? 120_000));
    const { protocol, origin, pathname } = new URL(url);
    const isOwn = (other) => (protocol === "file:" ? other.pathname === pathname : other.origin === origin);
    const outside = [];
    const problems = [];
    context.on("request", (request) => isOwn(new URL(request.url())) || outside.push(request.url()));
    await context.route(
      (other) => !isOwn(other),
      (route) => route.abort(),
    );
    const page = await context.newPage();
    page.on("pageerror", (error) => problems.push(error.message));
    page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
    await page.goto(url);
    return { page, outside, problems };
  };
}

/**
 * A page must stay offline, fit a phone, and pass axe-core's rules in the light and in the dark. With
 * WORKFLOWS_SCREENSHOTS, that folder gets pictures of it.
 */
export async function expectFit({ page, outside, problems }, name) {
  const folder = process.env.WORKFLOWS_SCREENSHOTS;
  await page.evaluate(axe.source);
  for (const [colorScheme, width, runOnly] of [
    ["dark", 390, ["color-contrast", "scrollable-region-focusable"]],
    ["light", 1280],
  ]) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 900 });
    if (folder)
      await page.screenshot({ path: join(folder, `${name}-${colorScheme}.png`), fullPage: true, caret: "initial" });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    const options = { runOnly, preload: false, resultTypes: ["violations"] };
    const { violations } = await page.evaluate((given) => window.axe.run(given), options);
    expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
  }
  expect({ outside, problems }).toEqual({ outside: [], problems: [] });
}
