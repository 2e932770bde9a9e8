/** Words that make a name a secret's wherever they stand, also inside a longer word, as in `PGPASSWORD`. */
const ANYWHERE =
  /SECRET|PASSWORD|PASSWD|PASSPHRASE|CREDENTIAL|MNEMONIC|APIKEY|PRIVATEKEY|ACCESSKEY|AUTHTOKEN|TOKEN(?![A-Z])/;
/** Words that do so only as a whole part of the name: `KEYBOARD` and `GIT_AUTHOR_NAME` are harmless. */
const AS_A_PART =
  /(^|_)(KEYS?|PASS|PAT|AUTH|AUTHORIZATION|BEARER|JWT|COOKIE|SALT|DSN|WEBHOOK)(_|$)|_PWD?$|^(OP|BW)_SESSION/;
/** A name that says where a secret is, or how it is used, and does not hold one. */
const ABOUT_ONE =
  /_(FILE|PATH|DIR|DIRECTORY|SOCK|SOCKET|HELPER|BACKEND|PROVIDER|METHOD|MODE|TYPE|NAME|USER|USERNAME|HOST|DOMAIN|REGION|LIMIT|LENGTH|TTL|TIMEOUT|PREFIX|ENABLED)$|(^|_)(PUBLIC|PUBLISHABLE)_|^GIT_CONFIG_KEY_\d+$/;
/** An address with a password in it, such as `postgres://app:hunter2@db/app`. */
const URL_PASSWORD = /(?<=[a-z0-9]:\/\/[^\s/:@]{0,256}:)[^\s/@]+(?=@)/i;

/**
 * Whether an environment variable looks as if it held a secret: by its name, in any letter case and with any separator, or
 * because its value is an address with a password.
 */
export function looksSecret(name: string, value = ""): boolean {
  const words = name
    .replace(/(?<=[a-z])(?=[A-Z])/g, "_")
    .replace(/[^a-z0-9]+/gi, "_")
    .toUpperCase();
  return ((ANYWHERE.test(words) || AS_A_PART.test(words)) && !ABOUT_ONE.test(words)) || URL_PASSWORD.test(value);
}
