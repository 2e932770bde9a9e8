import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { DefaultTheme } from "vitepress";

/** The order of the pages. One that is not named here joins the last group of its kind. */
const GROUPS: Record<string, string[]> = {
  "Get started": ["guide/start", "guide/install"],
  "Built-in workflows": ["guide/ship", "guide/land", "guide/campaign", "guide/backlog", "guide/optimize"],
  "Write your own": [
    "guide/choosing",
    "guide/scripts",
    "guide/typed",
    "guide/guided",
    "guide/testing",
    "guide/embedding",
    "guide/claude-code",
  ],
  "Run them": [
    "guide/overnight",
    "guide/cost",
    "guide/inbox",
    "guide/ui",
    "guide/report",
    "guide/resume",
    "guide/redo",
    "guide/pi",
    "guide/github-actions",
    "guide/queue",
    "guide/sessions",
    "guide/confinement",
  ],
  Reference: [
    "reference/command",
    "reference/land",
    "reference/backlog",
    "reference/meta",
    "reference/script-api",
    "reference/typed",
    "reference/guided",
    "reference/config",
    "reference/confinement",
    "reference/limits",
    "reference/errors",
    "reference/store",
    "reference/architecture",
    "reference/performance",
  ],
};

/** Every page under `root` but the home page, each by its own heading. */
export function sidebar(root: string): DefaultTheme.SidebarItem[] {
  const pages = globSync("**/*.md", { cwd: root, exclude: (name) => name === "node_modules" })
    .map((file) => file.slice(0, -".md".length))
    .filter((page) => page !== "index")
    .sort();
  const unplaced = pages.filter((page) => !Object.values(GROUPS).flat().includes(page));
  const groupOf = (page: string): string => (page.startsWith("reference/") ? "Reference" : "Run them");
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
