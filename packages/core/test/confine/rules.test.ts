import { readFileSync } from "node:fs";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { tempDir } from "../../../../test/support/temp.ts";
import { readConfig } from "../../src/catalog/config.ts";
import { withOverrides } from "../../src/runs/settings.ts";
import { hasCredential } from "../../src/shell/confine/credentials.ts";
import { privateJavaHome } from "../../src/shell/confine/java.ts";
import { findPrograms } from "../../src/shell/confine/programs.ts";
import { registryHosts } from "../../src/shell/confine/registries.ts";

beforeEach(() => {
  for (const name of Object.keys(process.env))
    if (/^(npm_config_|PIP_|UV_|GOPROXY|CARGO_|XDG_CONFIG)/i.test(name)) vi.stubEnv(name, undefined);
});
afterEach(() => vi.unstubAllEnvs());

const read = (confine) => readConfig(tempDir({ ".workflows/config.json": JSON.stringify({ confine }) }), []);

test("the config takes hosts and names as people write them, and --confine keeps its rules", () => {
  const settings = read({
    allowHosts: [" HTTPS://Example.test/a/ ", "*.example.test:8443", "bücher.test"],
    allowEnv: ["$NPM_TOKEN"],
  });
  const confine = {
    allowHosts: ["example.test", "*.example.test:8443", "xn--bcher-kva.test"],
    allowEnv: ["NPM_TOKEN"],
  };
  expect(withOverrides(settings, { confine: true })).toEqual({ confine });
  expect(withOverrides(settings, { confine: false })).toEqual({ confine: false });
});

test.each(
  [
    "true",
    [],
    { allowHost: [] },
    { allowHosts: "a.test" },
    { allowHosts: ["a b"] },
    { allowWrite: [""] },
    { allowWrite: ["/a/*"] },
  ].map((one) => [one]),
)("the config refuses %j", (confine) =>
  expect(() => read(confine)).toThrow("confine must be true, false, or an object with any of allowWrite"),
);

test("the registries are those that the package managers are set to", () => {
  const pip =
    "[global]\r\nindex-url = https://user:pass@pip.test/simple\r\nextra-index-url =\r\n  http://localhost/simple\r\n";
  const npmrc =
    '\uFEFFregistry = "https://npm.test:8443/"\n; registry=https://old.test\nhttps-proxy=http://proxy.test\ninit-author-url=https://me.test';
  vi.stubEnv("HOME", tempDir({ ".npmrc": npmrc, ".config/pip/pip.conf": pip }));
  vi.stubEnv("GOPROXY", "https://go.test,direct");
  const hosts = registryHosts(tempDir({ ".npmrc": "@us:registry=https://scope.test/npm/" }));
  expect(hosts.filter((host) => /\.test|localhost/.test(host))).toEqual([
    "npm.test:8443",
    "scope.test",
    "pip.test",
    "localhost:80",
    "go.test",
  ]);
  expect(hosts).toContain("index.crates.io");
  for (const replaced of ["pypi.org", "proxy.golang.org"]) expect(hosts).not.toContain(replaced);
});

test.each([
  ["//npm.test/:_authToken=abc", true],
  ["_auth = YWJj", true],
  ['export GH_TOKEN="abc"', true],
  ["  <password>abc</password>", true],
  ["index-url = https://user:pass@pip.test", true],
  ["//npm.test/:_authToken=$" + "{NPM_TOKEN}", false],
  ["always-auth=true", false],
  ["registry=https://npm.test:8443/", false],
])("whether %s spells out a credential", (line, expected) => expect(hasCredential(line)).toBe(expected));

test.runIf(process.platform === "linux")("missing programs are named with their packages", () => {
  vi.stubEnv("PATH", tempDir({ bash: "", socat: "" }));
  expect(findPrograms).toThrow(
    "the PATH lacks bwrap, rg; install what is missing (sudo apt-get install bubblewrap ripgrep)",
  );
});

test("Maven gets the user's mirrors, none of their logins, and our proxy in the place of theirs", () => {
  const theirs = `<!-- <servers> </settings> --><settings><mirrors>kept</mirrors>
<servers><server><password>made-up</password></server></servers><proxies><proxy>made-up</proxy></proxies>
<profiles><signing.passphrase>made-up</signing.passphrase></profiles></settings>`;
  vi.stubEnv("HOME", tempDir({ ".m2/settings.xml": theirs }));
  const folder = tempDir();
  expect(privateJavaHome(folder)).toContain(`"-Duser.home=${folder}/cache/java"`);
  expect(readFileSync(`${folder}/cache/java/.m2/settings.xml`, "utf8")).toMatch(
    /^<settings><mirrors>kept<\/mirrors>\s*<profiles><\/profiles><proxies>.*3128.*<\/proxies><\/settings>$/s,
  );
});
