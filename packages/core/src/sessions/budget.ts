import type { SavedError } from "../base/errors.ts";
import type { Totals } from "../journal/entries.ts";

function dollars(amount: number): string {
  return `$${amount.toFixed(amount > 0 && amount < 0.1 ? 4 : 2).replace(/(\.\d\d\d*?)0+$/, "$1")}`;
}

export function unpricedModel(model: string, priceRemedy = "give it a cost in Pi's models.json"): SavedError {
  const remedy = `${priceRemedy}, choose another with --model, or use --max-requests with no --budget and no "budget" in the config`;
  // Error unpriced-model: A budget cannot count a model without a price.
  return { code: "unpriced-model", message: `${model} has no known price, so a budget cannot hold it; ${remedy}` };
}

/** Why no further request may be sent, if there is a reason. */
export function overBudget({ cost }: Totals, budget: number | undefined): SavedError | undefined {
  if (budget === undefined || cost < budget - 1e-9) return undefined;
  const message = `the budget of ${dollars(budget)} is used up, with ${dollars(cost)} spent; raise it with --budget`;
  // Error budget-exhausted: The run has spent its --budget.
  return { code: "budget-exhausted", message };
}

export function overRequests(requests: number, max: number): SavedError | undefined {
  if (requests < max) return undefined;
  const message = `the budget of ${max} requests is used up; raise it with --max-requests`;
  // Error request-budget-exhausted: The run has reached its --max-requests.
  return { code: "request-budget-exhausted", message };
}
