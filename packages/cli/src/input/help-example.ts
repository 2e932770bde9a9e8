import type { Json } from "@workflows/core";
import { shellWord } from "../output/shell-word.ts";
import type { Command } from "./command.ts";

/** A value for each placeholder that commands have in common. Prose needs no file to exist. */
const SAMPLES: Record<string, string> = {
  "run-id": "3fa91c07",
  "run-id...": "3fa91c07",
  workflow: "ship",
  "work item": "Fix the typos in the README",
  goal: "Document every public function",
  items: "items/",
  folder: "items/",
  request: "Rename the flag",
  text: "Keep the old flag working",
  n: "3",
  usd: "5",
  file: "run.html",
};

/** The optional flags that an example shows, where the command has them. */
const SHOWN = ["html", "follow", "yes", "budget"];

/** A command line that is made from the command's own syntax and flags, and so cannot fall behind them. */
export function exampleOf({ syntax, flags }: Command): string {
  const words = syntax.replace(/\[?<([^>]+)>\]?…?|\[([^\]]+)\]/g, (whole, angled, bare) => {
    // An optional argument that has no sample is left out.
    return whole.startsWith("[") && !Object.hasOwn(SAMPLES, angled ?? bare) ? "" : shellWord(sampleOf(angled ?? bare));
  });
  const optional = SHOWN.find((name) => Object.hasOwn(flags, name));
  // A required flag that is `minor` is the positional argument again.
  const shown = Object.entries(flags).filter(([name, { required, minor }]) => (required ? !minor : name === optional));
  const options = shown.map(([name, { value, sample }]) =>
    value === undefined ? `--${name}` : `--${name} ${shellWord(sample ?? sampleOf(value))}`,
  );
  return ["workflows", words.trim(), ...options].filter(Boolean).join(" ");
}

/** A shell would take angle brackets for a redirection, so any other placeholder is written in capitals. */
function sampleOf(name: string): string {
  return Object.hasOwn(SAMPLES, name) ? (SAMPLES[name] as string) : name.toUpperCase().replace(/\s+/g, "_");
}

interface Schema {
  type?: string;
  default?: Json;
  const?: Json;
  examples?: Json[];
  enum?: Json[];
  anyOf?: Schema[];
  minimum?: number;
  items?: Schema;
  properties?: Record<string, Schema>;
  required?: string[];
}

/** A value of the shape that a JSON Schema asks for. */
export function sampleFor(schema: Schema = {}): Json {
  const { type, anyOf, minimum = 1, items, properties = {}, required = [] } = schema;
  const named = schema.examples?.[0] ?? schema.default ?? schema.const ?? schema.enum?.[0];
  if (named !== undefined) return named;
  if (anyOf) return sampleFor(anyOf[0]);
  if (type === "object") return Object.fromEntries(required.map((name) => [name, sampleFor(properties[name])]));
  if (type === "array") return [sampleFor(items)];
  if (type === "number" || type === "integer") return minimum;
  return type === "boolean" ? true : "text";
}
