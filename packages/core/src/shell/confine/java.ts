// Java ignores TMPDIR and HOME, and Maven logs in to a proxy only when its own settings say how.
import { lstatSync, mkdirSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { looksSecret } from "../../base/secret-variable.ts";
import { settingsIn } from "./credentials.ts";

/** The runtime sets these variables for each command. */
const LOGIN = `<username>\${env.CLOUDSDK_PROXY_USERNAME}</username><password>\${env.CLOUDSDK_PROXY_PASSWORD}</password>`;
const PROXIES = ["http", "https"].map(
  (protocol) =>
    `<proxy><id>${protocol}</id><protocol>${protocol}</protocol><host>localhost</host><port>3128</port>${LOGIN}` +
    "<nonProxyHosts>localhost|127.0.0.1</nonProxyHosts></proxy>",
);

/** Makes a home for Java's tools among the caches in `folder`, and gives the `JAVA_TOOL_OPTIONS` that lead there. */
export function privateJavaHome(folder: string): string {
  const home = join(folder, "cache/java");
  // Only once, since a command can leave a link there.
  if (!lstatSync(home, { throwIfNoEntry: false })) {
    mkdirSync(join(home, ".m2"), { recursive: true });
    writeFileSync(join(home, ".m2/settings.xml"), mavenSettings(settingsIn(join(homedir(), ".m2/settings.xml"))));
  }
  return `${process.env.JAVA_TOOL_OPTIONS ?? ""} "-Duser.home=${home}"`.trim();
}

function mavenSettings(users: string): string {
  const kept = users
    .replace(/<!--.*?-->|<(servers|proxies|localRepository)>.*?<\/\1>/gs, "")
    .replace(/<([\w.-]+)>([^<]*)<\/\1>/g, (element, name: string, value: string) =>
      looksSecret(name, value) ? "" : element,
    );
  const end = kept.lastIndexOf("</settings>");
  return `${end < 0 ? "<settings>" : kept.slice(0, end)}<proxies>${PROXIES.join("")}</proxies></settings>`;
}
