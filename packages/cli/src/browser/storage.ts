// A browser may refuse its storage, and the page then only forgets.

export function recall<T>(key: string): T | undefined {
  try {
    return JSON.parse(localStorage.getItem(`workflows ${key}`) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

export function keep(key: string, value: unknown): void {
  try {
    if (value === undefined) localStorage.removeItem(`workflows ${key}`);
    else localStorage.setItem(`workflows ${key}`, JSON.stringify(value));
  } catch {}
}
