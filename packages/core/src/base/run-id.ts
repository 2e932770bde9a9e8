export const RUN_ID: RegExp = /^\d{8}T\d{6}-[0-9a-f]{8}$/;

/** An id is no secret, so it does not need node:crypto, which is slow to load. */
export function newRunId(): string {
  const time = new Date().toISOString().replace(/[-:]/g, "").slice(0, 15);
  const random = Math.floor(Math.random() * 2 ** 32);
  return `${time}-${random.toString(16).padStart(8, "0")}`;
}
