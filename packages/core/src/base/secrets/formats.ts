// Secrets that any text gives away by their shape.
import { createRequire } from "node:module";
import { isLocalHost } from "./common.ts";

export interface Secret {
  /** The variable or file that it comes from, or its kind. */
  name: string;
  value: string;
}

/** The part of secretlint's interface for rules that we use. Its own runner is asynchronous, and `showRun` is not. */
interface Rule {
  meta: { id: string };
  create(context: RuleContext, options: object): { file(source: { content: string; ext: string }): unknown };
}

interface RuleContext {
  sharedOptions: object;
  createTranslator(): (id: string, props?: object) => unknown[];
  report(finding: { message: unknown[]; range: [number, number] }): void;
}

const URL_LOGIN = /(?<=[a-z\d]):\/\/[^\s/:@]{0,256}:([^\s/"'`]{1,256})@([\w.-]*)/gi;
/** No token is without such a stretch. Most short texts have none, and need no rule. */
const TOKEN_LIKE = /[\w+/-]{16}/;
/** Every run says its id, which is such a stretch too. */
const RUN_IDS = /(?<![\w+/-])\d{8}T\d{6}-[0-9a-f]{8}(?![\w+/-])/g;
/** Turns on the rule for the ids of AWS keys. */
const OPTIONS = { enableIDScanRule: true };

let rules: Rule[] | undefined;

/** Tokens and private keys in the formats that secretlint knows. */
export function tokensIn(text: string): Secret[] {
  if (!TOKEN_LIKE.test(text.replace(RUN_IDS, ""))) return [];
  const content = text.includes("PRIVATE KEY") ? withoutMargins(text) : text;
  rules ??= (createRequire(import.meta.url)("@secretlint/secretlint-rule-preset-recommend").rules as Rule[]).filter(
    // A comment must not switch masking off, and `passwordsIn` tells a password from the rest of its address.
    ({ meta }) => !/filter-comments|basicauth|connection-string/.test(meta.id),
  );
  const found: Secret[] = [];
  for (const rule of rules) {
    const name = `${rule.meta.id.replace(/.*-rule-/, "")} token`.replace("privatekey token", "private key");
    const report: RuleContext["report"] = ({ message, range: [start, end] }) => {
      // Some rules give a range of the right length that starts at the name before the value.
      const quoted = message.find((one): one is string => typeof one === "string" && one.length === end - start);
      found.push({ name, value: quoted ?? content.slice(start, end) });
    };
    const createTranslator: RuleContext["createTranslator"] = () => (_, props) => Object.values(props ?? {});
    rule.create({ sharedOptions: {}, createTranslator, report }, OPTIONS).file({ content, ext: "" });
  }
  // An account's number is no secret, and neither is `xoxb-your-token` in a README.
  return found.filter(({ value }) => /\d|[a-z]{20}/i.test(value) && !/^["']?(?:aws_?)?account/i.test(value));
}

/** The passwords in addresses. One for a `local` host is most often a fixture. */
export function passwordsIn(text: string): (Secret & { local: boolean })[] {
  if (!text.includes("://")) return [];
  return [...text.matchAll(URL_LOGIN)].map(([, value = "", host = ""]) => ({
    name: "password",
    value,
    local: isLocalHost(host),
  }));
}

/** A key has many lines, and a patch or a numbered listing puts something before each. */
function withoutMargins(text: string): string {
  return text.replace(/^(?:[+-]| {0,12}\d{1,12}[\t:|])(?=[A-Za-z\d+/=]+\r?$|-----(?:BEGIN|END))/gm, "");
}
