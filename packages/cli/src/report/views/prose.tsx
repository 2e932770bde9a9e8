import MarkdownIt from "markdown-it";
import type { VNode } from "preact";

// Links, images and HTML stay as they were typed, so no text can lead anywhere or load anything.
const markdown = new MarkdownIt({ html: false, breaks: true }).disable([
  "link",
  "image",
  "autolink",
  "reference",
  "table",
]);
// Nor can it add to the page's outline.
markdown.renderer.rules.heading_open = () => "<p><strong>";
markdown.renderer.rules.heading_close = () => "</strong></p>";

/** What an agent or a user wrote in Markdown. */
export function Prose({ text }: { text: string }): VNode {
  return <div class="markdown" dangerouslySetInnerHTML={{ __html: markdown.render(text) }} />;
}
