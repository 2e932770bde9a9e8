import { randomBytes } from "node:crypto";

export const RUN_ID: RegExp = /^\d{8}T\d{6}-[0-9a-f]{8}$/;

export function newRunId(): string {
  const time = new Date().toISOString().replace(/[-:]/g, "").slice(0, 15);
  return `${time}-${randomBytes(4).toString("hex")}`;
}
