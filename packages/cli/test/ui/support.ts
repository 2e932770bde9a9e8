import { request } from "node:http";
import { expect } from "vitest";
import { until } from "../../../../test/support/processes.ts";

/** Starts the app for a user of `cli`. `at` gives an address in it, with the token. */
export async function startApp(user, ...flags) {
  const started = user.start(["ui", ...flags]);
  await until(() => started.stdout().includes("\n") || started.child.exitCode !== null);
  const [url] = started.stdout().split("\n");
  expect(url, started.stderr()).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/\?token=[0-9a-f]{48}$/);
  const { origin, search, port } = new URL(url);
  return { ...started, url, origin, port, at: (path) => origin + path + search };
}

/** Unlike `fetch`, it sends any `Host`. */
export function send(url, { body, ...options } = {}) {
  return new Promise((resolve, reject) => {
    const asking = request(url, options, async (response) => {
      const text = Buffer.concat(await response.toArray()).toString();
      resolve({ status: response.statusCode, headers: response.headers, text });
    });
    asking.on("error", reject).end(body);
  });
}

export function post(app, path, fields = {}) {
  return send(app.at(path), {
    method: "POST",
    headers: { Origin: app.origin },
    body: String(new URLSearchParams(fields)),
  });
}

export function shows(page, selector, text) {
  return page.locator(selector, { hasText: text }).first().waitFor();
}
