import { fileURLToPath } from "node:url";
import { defineConfig } from "vitepress";
import { search } from "./search.ts";
import { sidebar } from "./sidebar.ts";

const ICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16" fill="#4f5bd5"><rect y="2" width="8" height="3" rx="1"/><rect x="4" y="6.5" width="9" height="3" rx="1"/><rect x="9" y="11" width="7" height="3" rx="1"/></svg>`;

const groups = sidebar(fileURLToPath(new URL("..", import.meta.url)));
const isReference = ({ text = "" }: { text?: string }): boolean => text.startsWith("Reference");

export default defineConfig({
  title: "workflows",
  description: "Multi-step coding-agent work that you can leave alone.",
  head: [["link", { rel: "icon", href: `data:image/svg+xml,${encodeURIComponent(ICON)}` }]],
  markdown: {
    config(markdown) {
      // Vue would take {{ }} in inline code for an expression. A short word, such as a flag, must not break at a dash.
      markdown.renderer.rules.code_inline = (tokens, index) => {
        const text = tokens[index]?.content ?? "";
        return `<code v-pre${text.length <= 24 ? ' class="short"' : ""}>${markdown.utils.escapeHtml(text)}</code>`;
      };
      // The theme shows a block's title only inside a group of tabs. An included file has its name as its title.
      const { fence } = markdown.renderer.rules;
      markdown.renderer.rules.fence = (tokens, index, ...rest) => {
        const title = /\[(.+)\]/.exec(tokens[index]?.info ?? "")?.[1];
        const heading = title ? `<div class="block-title" v-pre>${markdown.utils.escapeHtml(title)}</div>` : "";
        return heading + fence?.(tokens, index, ...rest);
      };
      // The highlighter knows no language "mjs", which is what an included example gets from its file name.
      markdown.core.ruler.push("mjs-is-js", ({ tokens }) => {
        for (const token of tokens) token.info = token.info.replace(/^mjs\b/, "js");
      });
      // On a phone, a table of more than two columns names them in each cell, in place of a header row.
      markdown.core.ruler.push("name-columns", ({ tokens }) => {
        let [columns, cell]: [string[], number] = [[], 0];
        for (const [index, token] of tokens.entries()) {
          if (token.type === "table_open") [columns, cell] = [[], 0];
          if (token.type === "th_open") columns.push(tokens[index + 1]?.content.replaceAll("`", "") ?? "");
          if (token.type !== "td_open") continue;
          const column = cell++ % columns.length;
          token.attrSet("data-column", columns.length > 2 ? (columns[column] ?? "") : "");
        }
      });
    },
  },
  themeConfig: {
    nav: [
      { text: "Guide", link: "/guide/start", activeMatch: "^/guide/" },
      { text: "Reference", link: "/reference/command", activeMatch: "^/reference/" },
    ],
    // The guide alone fills the screen, so a reference page has its own groups first.
    sidebar: {
      "/guide/": groups,
      "/reference/": [...groups.filter(isReference), ...groups.filter((group) => !isReference(group))],
    },
    outline: [2, 3],
    search: { provider: "local", options: { detailedView: true, miniSearch: search } },
  },
});
