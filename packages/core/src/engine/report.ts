import { isObject, type Json } from "../base/json.ts";

/** The lines that the command prints for a result. */
export function reportOf(result: Json): string[] {
  const line = (value: Json): string => (typeof value === "string" ? value : JSON.stringify(value));
  return isObject(result) && Array.isArray(result.report) ? result.report.map(line) : [line(result)];
}
