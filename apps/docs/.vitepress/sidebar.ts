import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { DefaultTheme } from "vitepress";

/** The pages in the order of a user's week, and then the reference. One that is not named here joins the last group of its kind. */
const GROUPS: Record<string, string[]> = {
  "Get started": guide("start install models agents"),
  "In the evening": guide("backlog ship install-once overnight cost confinement secrets"),
  "In the morning": guide("inbox evidence land pull-requests resume"),
  "Write your own": guide("scripts stages testing typed guided claude-code embedding"),
  "Go further": guide("pi mcp github-actions queue eval"),
  Reference: reference("command config errors limits results performance"),
  "Reference: writing": reference("script-api builder sessions"),
  "Reference: inside": reference("store architecture"),
};

function guide(names: string): string[] {
  return names.split(" ").map((name) => `guide/${name}`);
}

function reference(names: string): string[] {
  return names.split(" ").map((name) => `reference/${name}`);
}

/** Every page under `root` but the home page, each by its own heading. */
export function sidebar(root: string): DefaultTheme.SidebarItem[] {
  const pages = globSync("**/*.md", { cwd: root, exclude: (name) => name === "node_modules" })
    .map((file) => file.slice(0, -".md".length))
    .filter((page) => page !== "index")
    .sort();
  const unplaced = pages.filter((page) => !Object.values(GROUPS).flat().includes(page));
  const groupOf = (page: string): string => (page.startsWith("reference/") ? "Reference: inside" : "Go further");
  return Object.entries(GROUPS)
    .map(([text, named]) => {
      const own = [
        ...named.filter((page) => pages.includes(page)),
        ...unplaced.filter((page) => groupOf(page) === text),
      ];
      return { text, items: own.map((page) => ({ text: titleOf(root, page), link: `/${page}` })) };
    })
    .filter(({ items }) => items.length > 0);
}

function titleOf(root: string, page: string): string {
  const heading = /^# (.+)/m.exec(readFileSync(join(root, `${page}.md`), "utf8"))?.[1];
  return heading?.replaceAll("`", "") ?? page;
}
