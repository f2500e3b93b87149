// Browser features that TypeScript's DOM library does not describe.

interface Element {
  /** Firefox, in extensions only. */
  readonly openOrClosedShadowRoot?: ShadowRoot | null;
}

interface HTMLTextAreaElement {
  /** Chromium: a range over the field's value, which a highlight can hold. */
  createValueRange?(start: number, end: number): AbstractRange & Pick<Range, "getClientRects">;
}
