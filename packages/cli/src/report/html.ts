import { plain } from "../output/print.ts";

/** Markup that we wrote. Only the `html` tag and `trusted` make it, so any other value is escaped. */
export class Html {
  readonly markup: string;

  constructor(markup: string) {
    this.markup = markup;
  }
}

export type Content = Html | string | number | false | null | undefined | readonly Content[];

export function html(strings: TemplateStringsArray, ...values: Content[]): Html {
  return new Html(strings.map((text, index) => text + render(values[index])).join(""));
}

/** For the page's own style sheet and script. */
export function trusted(markup: string): Html {
  return new Html(markup);
}

function render(value: Content): string {
  if (value instanceof Html) return value.markup;
  if (Array.isArray(value)) return value.map(render).join("");
  if (value === false || value === null || value === undefined) return "";
  return plain(String(value)).replace(/[&<>"']/g, (char) => `&#${char.charCodeAt(0)};`);
}

export function section(id: string, title: string, ...body: Content[]): Html {
  return html`<section id="${id}"><h2>${title}</h2>${body}</section>`;
}

export function note(text: Content): Html {
  return html`<p class="note">${text}</p>`;
}

export function fold(summary: Content, body: Content, open: boolean): Html {
  return html`<details class="fold"${open && html` open`}><summary>${summary}</summary><div>${body}</div></details>`;
}
