import { hash, timingSafeEqual } from "node:crypto";
import type { MiddlewareHandler } from "hono";

const digest = (text: string): Buffer => hash("sha256", text, "buffer");

/**
 * Lets through only our own pages. The token is in each request's address and in no cookie, since a browser sends a cookie to
 * every port of a host, and so to any server that an agent has started.
 */
export function guard(given: { token: string; port: number; policy: string; door: string }): MiddlewareHandler {
  const { token, port, policy, door } = given;
  const hosts = ["127.0.0.1", "localhost"].map((name) => new URL(`http://${name}:${port}`).host);
  return async (context, next) => {
    const { req: request } = context;
    context.header("Content-Security-Policy", `${policy}; connect-src 'self'; frame-ancestors 'none'`);
    context.header("Cache-Control", "no-store");
    context.header("Referrer-Policy", "same-origin");
    context.header("X-Content-Type-Options", "nosniff");
    context.header("Cross-Origin-Opener-Policy", "same-origin");
    context.header("Cross-Origin-Resource-Policy", "same-origin");

    // Another site can point its own name at 127.0.0.1.
    const host = request.header("Host") ?? "";
    if (!hosts.includes(host)) return context.text(`This app answers only as ${hosts.join(" or ")}.`, 403);
    const origin = request.header("Origin");
    const reads = request.method === "GET" || request.method === "HEAD";
    if (origin === undefined ? !reads : origin !== `http://${host}`) {
      return context.text("This app answers only its own pages.", 403);
    }
    // A link on another site must not lead a browser in.
    const isTyped = /^(none|same-origin)$/.test(request.header("Sec-Fetch-Site") ?? "");
    if (request.query("token") === undefined && isTyped && request.header("Sec-Fetch-Dest") === "document")
      return context.html(door);
    if (!timingSafeEqual(digest(request.query("token") ?? ""), digest(token))) {
      return context.text("Open the whole address that `workflows ui` printed. Its token is new with each start.", 401);
    }
    return next();
  };
}
