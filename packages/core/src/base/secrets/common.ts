// Which values are not worth hiding. Masking `true` or `postgres` would garble a log, and send honest work back.
import { existsSync } from "node:fs";

const WORDS =
  "password|passwd|passw0rd|secret|token|change_?me|postgres(?:ql)?|mysql|mariadb|mongo(?:db)?|redis|rabbitmq|minio(?:admin)?|" +
  "admin(?:istrator)?|root|guest|user|pass|test(?:ing)?|dev(?:elopment)?|local(?:host)?|prod(?:uction)?|staging|example|sample|" +
  "dummy|fake|default|(?:en|dis)abled|required|optional|anonymous|undefined|keychain|keyring|bearer|api|key|abc|qwerty";
/** One or two such words, perhaps with a short number. */
const STOCK = new RegExp(`^(?:(?:${WORDS})[-_.]?){1,2}\\d{0,4}!?$`, "i");
/** It stands for a value: a variable, a template, a mask, or a hint such as `your-key-here`. */
const PLACEHOLDER =
  /^(?:\$[{(]|\$[A-Z_]+$|\$[a-z_]+$|%\w+%$|\{\{|\{\w+\}$|<.*>$|\[masked|process\.env|your[-_ ]|replace[-_ ]?me)|^(.)\1*$|^[a-z]{0,4}[-_]?x{6,}$|\*{3}|\.{3}|…/i;
const NUMBER = /^[-+]?(?:\d{1,9}|\d{1,9}(?:[.:]\d{1,5})+)[a-z]{0,3}$/i;
const PIECE = /^(?:\d{1,5}|(?:[A-Z]{1,20}|[A-Z]?[a-z]{1,20}(?:[A-Z][a-z]{2,20})*)\d{0,4}[a-z]?|)$/;
/** An address, a path, a host or a mailbox. */
const PLACE = /^(?:[a-z][\w+]*:\/\/|\.{0,2}\/|~\/)|^(?:[\w.+-]+@)?[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}(?::\d+)?$/i;

/** Too short or too usual to hide, even under a name such as `PASSWORD`. */
export function isCommon(value: string): boolean {
  const shortest = (/\d/.test(value) && /\D/.test(value)) || /\P{ASCII}/u.test(value) ? 6 : 8;
  if (value.length < shortest || STOCK.test(value) || PLACEHOLDER.test(value) || NUMBER.test(value)) return true;
  return value.startsWith("/") && existsSync(value);
}

/** Reads as a setting does, such as `us-east-1` or `https://example.com/api`. Only a secret's name makes it one. */
export function isOrdinary(value: string): boolean {
  if (value.length < 8 || isCommon(value)) return true;
  const worded = value.split(/[^\p{L}\p{M}\p{N}]+/u).every((piece) => PIECE.test(piece) || /\P{ASCII}/u.test(piece));
  return worded && (value.length < 16 || PLACE.test(value) || /\s/.test(value));
}

/** A host that only this machine, or a network of containers, can reach. */
export function isLocalHost(host: string): boolean {
  return /^(?:[\w-]*|127\.[\d.]+|0\.0\.0\.0|.*\.(?:localhost|test|invalid|example)|(?:.*\.)?example\.\w+)$/i.test(host);
}
