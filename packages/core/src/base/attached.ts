// The copies of the files that a backlog's items bring.
import { isObject, type JsonObject } from "./json.ts";

/** Their folder in the backlog's run. */
export const ATTACHED_IN = "attached";
/** The path of one, from the folder of all runs. It has no way out of that run's folder. */
export const ATTACHED: RegExp = /^([\w-]+\/attached\/\w+)\/(?!\.\.?$)[^/]+$/;

/** The folders of those that a child run with these arguments is given. */
export function attachedTo(args: JsonObject): string[] {
  const about = args["workflows:item"];
  return [isObject(about) ? about.attachments : []]
    .flat()
    .flatMap((one) => (isObject(one) && ATTACHED.exec(String(one.copy))?.[1]) || []);
}
