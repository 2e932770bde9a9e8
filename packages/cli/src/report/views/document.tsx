import type { ComponentChildren, VNode } from "preact";
import type { Assets } from "../assets.ts";

interface Props {
  title: string;
  assets: Assets;
  head?: ComponentChildren;
  children: ComponentChildren;
}

const ICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16"><path d="M2 4l3 8 3-6 3 6 3-8" fill="none" stroke="#5b63e6" stroke-width="2.2" stroke-linecap="round" stroke-linejoin="round"/></svg>`;

export function Document({ title, assets, head, children }: Props): VNode {
  return (
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        {head}
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>{title}</title>
        <link rel="icon" href={`data:image/svg+xml,${encodeURIComponent(ICON)}`} />
        <style dangerouslySetInnerHTML={{ __html: assets.style }} />
      </head>
      <body>
        {children}
        <script dangerouslySetInnerHTML={{ __html: assets.script }} />
      </body>
    </html>
  );
}
