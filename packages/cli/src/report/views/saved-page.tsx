import type { VNode } from "preact";
import { readAssets } from "../assets.ts";
import type { Report } from "../read-report.ts";
import { Document } from "./document.tsx";
import { pageTitle, RunView } from "./run.tsx";

export function savedPage(report: Report): VNode {
  const assets = readAssets("report");
  const head = <meta http-equiv="Content-Security-Policy" content={assets.policy} />;
  return (
    <Document title={pageTitle(report)} assets={assets} head={head}>
      <main>
        <RunView report={report} />
      </main>
    </Document>
  );
}
