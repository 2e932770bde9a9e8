export function all<T extends Element = HTMLElement>(selector: string, root: ParentNode = document): T[] {
  return [...root.querySelectorAll<T>(selector)];
}

export function one<T extends Element = HTMLElement>(selector: string, root: ParentNode = document): T | null {
  return root.querySelector<T>(selector);
}

/** Handles an event of any element that fits, also of one that comes later. */
export function on<K extends keyof DocumentEventMap, T extends Element = HTMLElement>(
  type: K,
  selector: string,
  handle: (element: T, event: DocumentEventMap[K]) => unknown,
): void {
  const listener = (event: DocumentEventMap[K]): void => {
    const element = event.target instanceof Element && event.target.closest<T>(selector);
    if (element) handle(element, event);
  };
  // Some events, such as `toggle`, do not bubble.
  document.addEventListener(type, listener, true);
}

/** Runs `draw` now, and again whenever the app has put new content into the page. */
export function onContent(draw: () => void): void {
  draw();
  document.addEventListener("content", draw);
}

export function contentChanged(): void {
  document.dispatchEvent(new Event("content"));
}

/** The folds around an element, innermost first. */
export function foldsAround(element: Element): HTMLDetailsElement[] {
  const outer = element.parentElement?.closest("details");
  return outer ? [outer, ...foldsAround(outer)] : [];
}

/** Whether the reader has selected text in an element, which a new drawing of it would lose. */
export function isSelected(element: Element): boolean {
  const selection = getSelection();
  return selection?.type === "Range" && selection.containsNode(element, true);
}
