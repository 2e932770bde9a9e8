import { OTHER_MODEL, type Remedy } from "../base/errors.ts";
import type { ProviderFailure } from "../base/model.ts";

const PI_REMEDY = "renew the API key, or start pi and enter /login";

export function describeFailure({ message, exhausted, unauthorized, remedy = PI_REMEDY }: ProviderFailure): {
  code: string;
  message: string;
  remedies?: Remedy[];
} {
  if (exhausted)
    return { code: "provider-exhausted", message: `the provider's rate limit or quota is reached: ${message}` };
  const advice = unauthorized ? `\n${remedy}, or choose another --model` : "";
  return {
    // Error provider-error: A model request failed despite retries.
    code: "provider-error",
    message: `the provider failed: ${message}${advice}`,
    ...(unauthorized && { remedies: [OTHER_MODEL] }),
  };
}
