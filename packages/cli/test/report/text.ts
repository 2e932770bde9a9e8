/** The words of a page, or of the section or header with this id, with one space wherever there was a tag. */
export function textIn(page, id) {
  const part = id ? new RegExp(`<(section|header)[^>]* id="${id}".*?</\\1>`, "s") : /<body.*<script>/s;
  return (part.exec(page)?.[0] ?? "")
    .replace(/<[^>]*>/g, " ")
    .replace(/&(lt|quot|amp|#39);/g, (_, name) => ({ lt: "<", quot: '"', amp: "&", "#39": "'" })[name])
    .replace(/\s+/g, " ")
    .trim();
}
