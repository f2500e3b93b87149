// The page as it is rendered: through shadow roots, closed ones included, and their slots.
import { browser } from "wxt/browser";

function shadowOf(element: Element): ShadowRoot | null {
  if (element.shadowRoot) return element.shadowRoot;
  // Only custom elements are asked, since Firefox would also hand over its own widgets' insides.
  if (!(element instanceof HTMLElement) || !element.localName.includes("-")) return null;
  return element.openOrClosedShadowRoot ?? browser.dom?.openOrClosedShadowRoot(element) ?? null;
}

export function childrenOf(element: Element): Node[] {
  const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  return assigned.length > 0 ? assigned : Array.from((shadowOf(element) ?? element).childNodes);
}

function parentOf(node: Node): Element | null {
  const slot = node instanceof Element || node instanceof Text ? node.assignedSlot : null;
  const parent = slot ?? node.parentNode;
  if (parent instanceof ShadowRoot) return parent.host;
  return parent instanceof Element ? parent : null;
}

/** The elements around a node, innermost first, starting with the node if it is one. */
export function lineage(node: Node): Element[] {
  const elements: Element[] = [];
  const self = node instanceof ShadowRoot ? node.host : node;
  for (let at = self instanceof Element ? self : parentOf(self); at; at = parentOf(at)) elements.push(at);
  return elements;
}

export function shadowRootsIn(root: ParentNode): ShadowRoot[] {
  return Array.from(root.querySelectorAll("*")).flatMap((element) => {
    const shadow = shadowOf(element);
    return shadow ? [shadow, ...shadowRootsIn(shadow)] : [];
  });
}

/** A disabled text area, as a submitted answer is often shown in, cannot take the focus. */
export function elementInUse(): Element | null {
  return document.querySelector("textarea:disabled:hover") ?? focusedElement();
}

export function focusedElement(): Element | null {
  let element = document.activeElement;
  while (element) {
    const inner = shadowOf(element)?.activeElement;
    if (!inner) break;
    element = inner;
  }
  return element;
}
