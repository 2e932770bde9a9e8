import { execFile } from "node:child_process";
import { once } from "node:events";
import { existsSync, globSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, test } from "vitest";
import { useBrowser } from "../../../test/support/browser.ts";
import { cli } from "../../../test/support/cli.ts";
import { tempDir, writeFiles } from "../../../test/support/temp.ts";
import { sidebar } from "../.vitepress/sidebar.ts";
import { DOCS, ROOT } from "./source.ts";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
const open = useBrowser();
const built = tempDir();
const pages = sidebar(DOCS).flatMap(({ items }) => items.map(({ link }) => `${link}.html`));
const server = createServer(({ url }, response) => {
  const file = join(built, new URL(url, site).pathname.replace(/\/$/, "/index.html"));
  if (!existsSync(file)) return response.writeHead(404).end();
  response
    .writeHead(200, { "content-type": TYPES[extname(file)] ?? "application/octet-stream" })
    .end(readFileSync(file));
});
let site = "";

const brokenFlags = (codes) =>
  codes
    .filter((code) => /^--[a-z-]+$/.test(code.textContent) && code.getClientRects().length > 1)
    .map((code) => code.textContent);

// The build fails on a link to a page that does not exist.
beforeAll(async () => {
  const vitepress = join(DOCS, "node_modules/vitepress/bin/vitepress.js");
  const env = { ...process.env, NODE_ENV: "production" };
  await promisify(execFile)(process.execPath, [vitepress, "build", "--outDir", built], { cwd: DOCS, env });
  await once(server.listen(0, "127.0.0.1"), "listening");
  site = `http://127.0.0.1:${server.address().port}`;
}, 600_000);
afterAll(() => void server.close());

test("every link finds its page and its heading", () => {
  const markup = (path) => readFileSync(join(built, path.replace(/\/$/, "/index.html")), "utf8");
  const targets = globSync("**/*.html", { cwd: built }).flatMap((page) =>
    [...markup(page).matchAll(/<a [^>]*href="([^":]+)"/g)].map(([, href]) => [page, new URL(href, `${site}/${page}`)]),
  );
  const dead = targets.filter(
    ([, url]) => !markup(url.pathname).includes(`id="${decodeURIComponent(url.hash.slice(1)) || "app"}"`),
  );
  expect(targets.length).toBeGreaterThan(pages.length);
  expect(dead.map(([page, url]) => `${page}: ${url.pathname}${url.hash}`)).toEqual([]);
});

test("every page loads from the site alone, and fits a desktop and a phone", async () => {
  const { page, outside, problems } = await open(site);
  await page.waitForFunction(() => document.querySelector("#app").__vue_app__);
  const folder = process.env.WORKFLOWS_SCREENSHOTS;
  for (const path of ["/index.html", ...pages]) {
    if (path !== "/index.html") {
      await page.locator(`a[href="${path}"]`).first().dispatchEvent("click");
      await page.waitForSelector(`.vp-doc.${path.replace(".html", "").replaceAll("/", "_")}`);
    }
    expect(await page.locator("h1").count(), path).toBe(1);
    expect(await page.textContent("#VPContent"), path).not.toContain("Code snippet path not found");
    for (const width of [1280, 390]) {
      await page.setViewportSize({ width, height: 900 });
      expect(await page.evaluate(() => document.documentElement.scrollWidth), path).toBe(width);
      expect(await page.$$eval(".vp-doc :not(pre) > code", brokenFlags), path).toEqual([]);
      const name = `docs${path.replace(".html", "").replaceAll("/", "-")}-${width}.png`;
      if (folder) await page.screenshot({ path: join(folder, name), fullPage: true, animations: "disabled" });
    }
  }
  expect({ outside, problems }).toEqual({ outside: [], problems: [] });
});

test("search finds an error code with no other server", async () => {
  const { page, outside, problems } = await open(site);
  await page.waitForFunction(() => document.querySelector("#app").__vue_app__);
  await page.click("#local-search button");
  const firstFor = {
    "store-behind": "/reference/errors.html#",
    "--max-requests": /overnight|command|limits/,
    structured: "/guide/scripts.html#structured-output",
    resume: "/guide/resume.html",
    "no credentials": "/guide/models.html#no-credentials",
  };
  for (const [query, link] of Object.entries(firstFor)) {
    await page.fill("#localsearch-input", query);
    const first = page.locator("a.result").first();
    await expect.poll(() => first.getAttribute("href"), { timeout: 20_000 }).toMatch(link);
  }
  await page.fill("#localsearch-input", "unsafe-repository");
  await page.click('a.result[href*="errors.html#changes-git-and-github"]');
  await page.waitForSelector("h2#changes-git-and-github");
  expect({ outside, problems }).toEqual({ outside: [], problems: [] });
});

test("a reference page is in sight in its sidebar", async () => {
  const { page } = await open(`${site}/reference/errors.html`, { viewport: { width: 1280, height: 720 } });
  const { y, height } = await page.locator('.VPSidebar a[href="/reference/errors.html"]').boundingBox();
  expect(y + height).toBeLessThan(720);
});

test("the samples work when they are copied from the site into a new project", async () => {
  const { run, cwd, env } = cli(tempDir({ "package.json": '{ "type": "commonjs" }' }));
  await run(["init"]);
  mkdirSync(join(cwd, "node_modules/@workflows"), { recursive: true });
  symlinkSync(join(ROOT, "packages/core"), join(cwd, "node_modules/@workflows/core"));
  const [files, commands] = [{}, []];
  const { page } = await open(site);
  for (const name of [
    "guide/scripts",
    "guide/stages",
    "guide/testing",
    "guide/typed",
    "guide/claude-code",
    "reference/builder",
  ]) {
    await page.goto(`${site}/${name}.html`);
    const blocks = await page.$$eval('.vp-doc div[class^="language-"]', (all) =>
      all.map((block) => ({
        title: block.previousElementSibling.matches(".block-title") ? block.previousElementSibling.textContent : "",
        isShell: block.matches(".language-sh"),
        text: block.querySelector("code").textContent,
      })),
    );
    for (const { title, isShell, text } of blocks) {
      // That page also shows the source of `ship`, which nobody has to copy.
      if (name === "guide/stages" && ["", "ship.ts"].includes(title)) continue;
      if (isShell) commands.push(...text.split("\n"));
      else expect(title, `a sample in ${name} needs its path as its title`).toContain("/");
      if (!isShell) files[title] = text;
    }
  }
  writeFiles(cwd, files);

  const tests = commands.flatMap((line) => /^node --test (.+)/.exec(line)?.[1] ?? []);
  expect(tests.sort()).toEqual(
    Object.keys(files)
      .filter((file) => file.startsWith("test/"))
      .sort(),
  );
  const { stdout } = await promisify(execFile)(process.execPath, ["--test", ...tests], { cwd, env });
  expect(stdout).toMatch(/pass [1-9]/);
  for (const file of Object.keys(files).filter((one) => /workflows\/[^/]+$/.test(one))) {
    expect(await run(["check", file]), file).toMatchObject({ code: 0, stderr: "" });
  }
});

test("a phone reaches the diagram through the menu, and its words fit their boxes in the dark theme", async () => {
  const { page } = await open(`${site}/guide/start.html`, {
    viewport: { width: 390, height: 800 },
    colorScheme: "dark",
  });
  await page.waitForFunction(() => document.querySelector("#app").__vue_app__);
  await page.click(".VPLocalNav .menu");
  await page.click('.VPSidebar a[href="/reference/architecture.html"]');
  await page.waitForSelector("svg.diagram");
  const names = await page.$$eval(".diagram rect + .name", (all) =>
    all.filter((name) => name.getBBox().width < name.previousSibling.getBBox().width).map((name) => name.textContent),
  );
  expect(names).toEqual(expect.arrayContaining(globSync("*", { cwd: join(DOCS, "../../packages") })));
});
