// beads' issues.jsonl. Its lines also hold people's names and addresses, which no item gets.
import { isObject, type JsonObject } from "../../base/json.ts";
import { parseJson, priorityOf } from "./ralph.ts";
import { badBacklog, type Format, itemText, type Task } from "./task.ts";

/** A deleted issue stays in the file as a tombstone. */
const OVER = /^\s*(closed|tombstone)\s*$/i;
const NOT_NOW = /^\s*(deferred|pinned)\s*$/i;
/** beads keeps its own records as issues too. */
const NO_WORK = /^(message|agent|role|rig|gate|event|molecule|convoy|merge-request)$/i;

export const beads: Format = {
  read(path, files) {
    const issues = new Map<string, JsonObject>();
    for (const [index, line] of files.read(path).split("\n").entries()) {
      if (!line.trim()) continue;
      const where = `${path}:${index + 1}`;
      if (/^[<=>]{7}/.test(line)) throw badBacklog(`${where} is a conflict marker; finish that merge first`);
      const issue = parseJson(line, where);
      if (isObject(issue) && (issue._type ?? "issue") !== "issue") continue;
      if (!isObject(issue) || typeof issue.id !== "string" || typeof issue.title !== "string")
        throw badBacklog(`${where} has no "id" and "title", so this is not beads' issues.jsonl`);
      issues.set(issue.id, issue);
    }
    const parentOf = (issue: JsonObject): string | undefined => linked(issue, "parent-child")[0];
    const children = Map.groupBy(issues.keys(), (id) => parentOf(issues.get(id) as JsonObject));
    const ordered = [...issues].sort(([, a], [, b]) => priorityOf(a) - priorityOf(b));
    const tasks = ordered.map(([name, issue]): Task => {
      const { title, description, design, acceptance_criteria: criteria, notes } = issue;
      const [status, type] = [String(issue.status), String(issue.issue_type)];
      const above = new Set([issue]);
      for (const one of above) above.add(issues.get(parentOf(one) ?? "") ?? issue);
      // An epic may also wait for its own tasks.
      const blockers = [...above].flatMap((one) =>
        linked(one, "blocks").filter((id) => one === issue || !children.get(one.id as string)?.includes(id)),
      );
      const sections: [string, unknown][] = [
        ["", description],
        ["Design", design],
        ["Acceptance criteria", criteria],
        ["Notes", notes],
      ];
      return {
        ...{ name, text: itemText(String(title).trim(), ...sections), after: [...new Set(blockers)] },
        ...{ isDone: OVER.test(status), file: path, marks: [name, new Date().toISOString()] },
        leftOut: NOT_NOW.test(status) ? `it is ${status}` : NO_WORK.test(type) ? `its type is ${type}` : undefined,
        holds: /^epic$/i.test(type) ? (children.get(name) ?? []) : undefined,
      };
    });
    return { tasks };
  },
  /** An import takes the line only if it is newer than the database's. */
  tick(text, [id, now = ""]) {
    return text.replace(/\{.*\}/g, (line) => {
      const issue = line.includes(JSON.stringify(id)) ? parseJson(line, "issues.jsonl") : undefined;
      if (!isObject(issue) || issue.id !== id || OVER.test(String(issue.status))) return line;
      const edited = Date.parse(String(issue.updated_at));
      const at = edited >= Date.parse(now) ? new Date(edited + 1000).toISOString() : now;
      return JSON.stringify({ ...issue, status: "closed", updated_at: at, closed_at: at });
    });
  },
  lines(text) {
    const open = new Map<unknown, number[]>();
    for (const [index, line] of text.split("\n").entries()) {
      const issue = line.trim() && parseJson(line.trim(), "issues.jsonl");
      if (isObject(issue)) open.set(issue.id, OVER.test(String(issue.status)) ? [] : [index]);
    }
    return ([id]) => open.get(id) ?? [];
  },
};

function linked({ dependencies }: JsonObject, wanted: string): string[] {
  return [dependencies]
    .flat()
    .flatMap((one) => (isObject(one) && one.type === wanted ? String(one.depends_on_id) : []));
}
