/** Such as `12s`, `3m05s` or `1h02m`. */
export function duration(milliseconds: number): string {
  const seconds = Math.max(0, Math.floor(milliseconds / 1000));
  const minutes = Math.floor(seconds / 60);
  const two = (value: number): string => String(value % 60).padStart(2, "0");
  if (minutes === 0) return `${seconds}s`;
  return minutes < 60 ? `${minutes}m${two(seconds)}s` : `${Math.floor(minutes / 60)}h${two(minutes)}m`;
}

/** Local time, such as `03:10:00`, with the date if that is not today. */
export function clockTime(time: number | string, now: number = Date.now()): string {
  const local = (date: Date): string[] =>
    new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 19).split("T");
  const [day, hour] = local(new Date(time));
  return day === local(new Date(now))[0] ? `${hour}` : `${day} ${hour}`;
}

export function count(value: number): string {
  return value.toLocaleString("en");
}

export function plural(value: number, noun: string): string {
  return `${count(value)} ${noun}${value === 1 ? "" : "s"}`;
}

/** Rounded down, so that 100% means all of it. */
export function cacheShareText({ cacheShare }: { cacheShare: number | null }): string[] {
  return cacheShare === null ? [] : [`${Math.floor(cacheShare * 100 + 1e-9)}% of input from the cache`];
}
