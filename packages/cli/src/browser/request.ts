import { one } from "./dom.ts";
import { withToken } from "./token.ts";

const GONE = "The app does not answer. Your runs go on. Start it again with: workflows ui";

/** Rejects with words for the reader. */
export async function request(address: string, init?: RequestInit): Promise<Response> {
  const response = await fetch(withToken(address), init).catch(() => Promise.reject(new Error(GONE)));
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/** With no text, the trouble is over. Gives whether that is news. */
export function sayTrouble(text = ""): boolean {
  const banner = one("#trouble") as HTMLElement;
  const isNews = banner.textContent !== text;
  if (isNews) banner.textContent = text;
  return isNews;
}
