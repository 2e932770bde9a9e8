type Placed<T> = { place: number; item: T };

/** A binary heap that hands out the item with the lowest place. */
export class PlaceQueue<T> {
  readonly #heap: Placed<T>[] = [];

  peek(): Placed<T> | undefined {
    return this.#heap[0];
  }

  add(place: number, item: T): void {
    let index = this.#heap.push({ place, item }) - 1;
    while (index > 0 && this.#swapIfLower(index, (index - 1) >> 1)) index = (index - 1) >> 1;
  }

  removeFirst(): void {
    const last = this.#heap.pop();
    if (!last || this.#heap.length === 0) return;
    this.#heap[0] = last;
    for (let index = 0; ; ) {
      const left = 2 * index + 1;
      const child = this.#placeAt(left + 1) < this.#placeAt(left) ? left + 1 : left;
      if (!this.#swapIfLower(child, index)) return;
      index = child;
    }
  }

  #placeAt(index: number): number {
    return this.#heap[index]?.place ?? Infinity;
  }

  #swapIfLower(a: number, b: number): boolean {
    if (this.#placeAt(a) >= this.#placeAt(b)) return false;
    [this.#heap[a], this.#heap[b]] = [this.#heap[b] as Placed<T>, this.#heap[a] as Placed<T>];
    return true;
  }
}
