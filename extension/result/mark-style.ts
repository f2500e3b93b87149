// How marks look, on a page and in the views alike. Nothing is red, and the underline alone tells
// the two labels apart. Tints are translucent and leave the text's colour be, so they suit any page.
import type { MarkStyle } from "../settings";

export type MarkLook = "ai" | "unsure" | "current";

const AI_LINE = "text-decoration: underline solid #7b6ce0 2px; text-underline-offset: 3px;";
const UNSURE_LINE = "text-decoration: underline dotted #7f8794 2px; text-underline-offset: 3px;";

const LOOKS: Record<MarkStyle, Record<MarkLook, string>> = {
  shaded: {
    ai: `background-color: rgb(123 108 224 / 0.2); ${AI_LINE}`,
    unsure: `background-color: rgb(127 135 148 / 0.12); ${UNSURE_LINE}`,
    current: "background-color: rgb(123 108 224 / 0.24);",
  },
  underlined: {
    ai: `background-color: transparent; ${AI_LINE}`,
    unsure: `background-color: transparent; ${UNSURE_LINE}`,
    current: "background-color: rgb(123 108 224 / 0.24);",
  },
  strong: {
    ai: `background-color: #d9d2ff; color: #14102e; ${AI_LINE}`,
    unsure: `background-color: #e6e8ec; color: #16181d; ${UNSURE_LINE}`,
    current: "background-color: #bfb3ff; color: #14102e;",
  },
};

export function markRules(style: MarkStyle, selectorOf: (look: MarkLook) => string): string {
  const looks = Object.entries(LOOKS[style]) as [MarkLook, string][];
  return looks.map(([look, declarations]) => `${selectorOf(look)} { ${declarations} }`).join("\n");
}
