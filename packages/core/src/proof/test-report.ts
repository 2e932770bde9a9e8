// The JUnit XML that a check writes.
import fs, { lstatSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { resolve } from "node:path";
import type { XmlElement } from "@rgrove/parse-xml";
import { LIMITS } from "../base/limits.ts";
import { contains } from "../base/real-path.ts";
import type { Tests } from "../base/script-api/git.ts";
import { oneLine } from "../base/text.ts";

export interface Place {
  top: string;
  cwd: string;
}

/** The plain files of the checkout that the pattern matches. One elsewhere could be any other check's. */
export function reportsIn({ top, cwd }: Place, pattern: string): string[] {
  return fs
    .globSync(pattern, { cwd })
    .map((name) => resolve(cwd, name))
    .filter((file) => lstatSync(file).isFile() && contains(realpathSync(top), realpathSync(file)))
    .sort();
}

/** Call it before the check, so that only what the check writes is read. */
export function removeReports(place: Place, pattern: string): void {
  for (const file of reportsIn(place, pattern)) rmSync(file);
}

/** Nothing if there is no report, or one that was cut short. */
export async function readReports(place: Place, pattern: string): Promise<Tests | undefined> {
  const files = reportsIn(place, pattern);
  if (files.length === 0 || files.some((file) => lstatSync(file).size > LIMITS.outputBytes)) return undefined;
  const { parseXml } = await import("@rgrove/parse-xml");
  const tops = [realpathSync(place.top), place.top].map((top) => `${top}/`);
  const plain = (text = ""): string => tops.reduce((all, top) => all.replaceAll(top, ""), oneLine(text, 1000));
  const tests: Tests = { passed: [], skipped: [], failed: [] };

  function visit({ name: tag, attributes, children }: XmlElement, suites: string[]): void {
    const inner = children.filter((child): child is XmlElement => child.type === "element");
    if (tag !== "testcase") {
      for (const child of inner) visit(child, tag === "testsuite" ? [...suites, attributes.name ?? ""] : suites);
      return;
    }
    // Node's runner gives every test the class "test".
    const { classname = "test", name: own } = attributes;
    const name = plain(
      [...new Set([...(classname === "test" ? suites : [classname]), own])].filter(Boolean).join(" > "),
    );
    const failure = inner.find((child) => child.name === "failure" || child.name === "error");
    if (inner.some((child) => child.name === "skipped")) tests.skipped.push(name);
    else if (failure)
      tests.failed.push({
        name,
        message: oneLine(plain((failure.attributes.message ?? failure.text).split(/\n\s+at /, 1)[0]), 300),
      });
    else tests.passed.push(name);
  }
  try {
    for (const file of files) {
      // Runners pass on their tests' colours, which XML does not allow.
      const text = readFileSync(file, "utf8").replace(/[^\P{Cc}\s]|&#(x1b|27);/giu, "");
      visit(parseXml(text, { ignoreUndefinedEntities: true }).root as XmlElement, []);
    }
  } catch {
    return undefined;
  }
  return tests;
}
