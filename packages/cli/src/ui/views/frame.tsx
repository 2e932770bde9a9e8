import type { VNode } from "preact";
import type { Assets } from "../../report/assets.ts";
import { Document } from "../../report/views/document.tsx";
import { type Parent, sentence } from "../../report/views/parts.tsx";

export interface Site {
  assets: Assets;
  /** An address in the app, with the token. */
  href(path: string, query?: Record<string, string>): string;
}

interface Props extends Parent {
  site: Site;
  title: string;
  /** A page that has one keeps itself up to date. */
  version?: string;
}

export function Frame({ site, title, version, children }: Props): VNode {
  return (
    <Document title={`${title} · workflows`} assets={site.assets}>
      <nav class="top" aria-label="App">
        <a class="brand" href={site.href("/")}>
          workflows
        </a>
        <a href={site.href("/")}>Inbox</a>
        <a class="button" href={site.href("/ship")}>
          Start a ship
        </a>
      </nav>
      <p id="trouble" class="notice bad" role="alert" />
      <main data-version={version}>
        <noscript>
          <p class="notice mixed">Turn JavaScript on to act on a run, and to read its transcripts.</p>
        </noscript>
        {children}
      </main>
    </Document>
  );
}

export function problemPage(site: Site, message: string): VNode {
  return (
    <Frame site={site} title="Not available">
      <div class="empty">
        <h1>This page cannot be shown</h1>
        <p class="reason">{sentence(message)}</p>
        <p>
          Reload to try again, or <a href={site.href("/")}>go to the inbox</a>.
        </p>
      </div>
    </Frame>
  );
}

/** For an address without the token. In a browser that has been here before, the script adds it. */
export function doorPage({ assets }: Site): VNode {
  return (
    <Document title="workflows" assets={assets}>
      <main class="empty" id="door">
        <h1>This address has no token</h1>
        <p>
          Open the whole address that <code>workflows ui</code> printed.
        </p>
      </main>
    </Document>
  );
}
