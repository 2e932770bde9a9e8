import {
  type AddedSearch,
  type Checkout,
  type CheckoutPlace,
  findAdded,
  type GitOptions,
  openCheckout,
} from "@workflows/git";
import type { Secrets } from "../base/secrets/secrets.ts";
import type { Scope } from "../engine/scope.ts";

/** How a scope's own Git steps run: they end with the run, and keep to its time limit. */
export function guardedOptions(scope: Scope, signal: AbortSignal): Required<Pick<GitOptions, "exec">> & GitOptions {
  const { shell } = scope.execution.host;
  const hookTimeoutMs = scope.execution.settings.commandTimeoutMs;
  return { exec: (argv, options) => shell.run(argv, options), signal, hookTimeoutMs };
}

/** A checkout whose commit messages have no secrets, and whose `pending` also names the secrets that the files add. */
export function guardedCheckout(scope: Scope, place: CheckoutPlace, signal: AbortSignal): Checkout {
  const options = guardedOptions(scope, signal);
  const checkout = openCheckout(place, options);
  const { secrets } = scope.execution.journal;
  return {
    ...checkout,
    commit: (given) => checkout.commit({ ...given, message: secrets.mask(given.message) }),
    squash: ({ subject, body, trailers, ...rest }) =>
      checkout.squash({ ...rest, ...secrets.mask({ subject, body, trailers }) }),
    replay: (given) => checkout.replay({ ...given, check: secrets.mask(given.check) }),
    amend: (given) => checkout.amend({ ...given, check: secrets.mask(given.check) }),
    async pending(given) {
      const pending = await checkout.pending(given);
      const range = { path: place.path, from: pending.baseTree, to: pending.tree };
      return { ...pending, secrets: await addedSecrets(secrets, range, options) };
    },
  };
}

/** Says where each one is and what it is called, and never gives its value. */
export async function addedSecrets(
  secrets: Secrets,
  range: Omit<AddedSearch<unknown>, "find">,
  options: GitOptions,
): Promise<string[]> {
  const found = await findAdded({ ...range, find: (text) => secrets.find(text) }, options);
  const places = new Map(
    found.map((one) => [
      "path" in one ? `${one.path}:${one.line}` : `the message of ${one.commit.slice(0, 7)}`,
      one.name,
    ]),
  );
  return secrets.mask([...places].map(([place, name]) => `${place} (${name})`));
}
