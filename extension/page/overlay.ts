// Elements of ours that float above a page. They sit outside <body>, where no editor looks.

/** Sets styles that outrank the page's rules, and that its content security policy allows. */
export function forceStyle(element: HTMLElement, styles: Record<string, string>): void {
  for (const [name, value] of Object.entries(styles)) element.style.setProperty(name, value, "important");
}

export function showOverlay(name: `inktrace-${string}`, styles: Record<string, string>): HTMLElement {
  const element = document.createElement(name);
  forceStyle(element, {
    all: "initial",
    display: "block",
    position: "fixed",
    "pointer-events": "none",
    ...styles,
  });
  // The top layer is the only place above a modal dialog.
  element.popover = "manual";
  document.documentElement.append(element);
  element.showPopover();
  return element;
}
