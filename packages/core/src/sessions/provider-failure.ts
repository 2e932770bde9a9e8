import { OTHER_MODEL, type Remedy } from "../base/errors.ts";
import type { ProviderFailure } from "../base/model.ts";

export function describeFailure({ message, exhausted, unauthorized }: ProviderFailure): {
  code: string;
  message: string;
  remedies?: Remedy[];
} {
  if (exhausted)
    return { code: "provider-exhausted", message: `the provider's rate limit or quota is reached: ${message}` };
  const remedy = unauthorized ? "\nrenew the API key, or start pi and enter /login, or choose another --model" : "";
  return {
    code: "provider-error",
    message: `the provider failed: ${message}${remedy}`,
    ...(unauthorized && { remedies: [OTHER_MODEL] }),
  };
}
