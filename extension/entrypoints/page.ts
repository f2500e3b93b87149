// Injected into a frame when the user starts a check there, and never before.
import { defineUnlistedScript } from "wxt/utils/define-unlisted-script";
import { askBackground, listen } from "../messaging";
import { Marks } from "../page/marks";
import { read } from "../page/reader";
import { survey } from "../page/survey";
import type { PageMessages } from "../protocol";

const INSTALLED = Symbol.for("inktrace");

export default defineUnlistedScript(() => {
  // Every check injects this script, and the first copy keeps answering.
  if (INSTALLED in globalThis) return;
  Object.assign(globalThis, { [INSTALLED]: true });

  let held: { id: string; marks: Marks } | null = null;
  const marksOf = (id: string) => (held?.id === id ? held.marks : null);
  const clear = () => {
    held?.marks.clear();
    held = null;
  };

  listen<keyof PageMessages>({
    survey,
    async read({ id, scope }) {
      clear();
      const { reading, anchored } = await read(scope);
      if (anchored) {
        const marks = new Marks(anchored, {
          clicked: (span) => void askBackground("markClicked", { id, span }),
          changed: (page) => void askBackground("pageChanged", { id, page }),
        });
        held = { id, marks };
      }
      return reading;
    },
    paint: ({ id, marks, style }) => marksOf(id)?.paint(marks, style) ?? "gone",
    reveal: ({ id, span, scroll }) => marksOf(id)?.reveal(span, scroll),
    holds: ({ id }) => marksOf(id)?.onPage() ?? false,
    clear({ id }) {
      if (marksOf(id)) clear();
    },
  });

  // The Back button can restore this page from memory, after its result has been dropped.
  addEventListener("pagehide", () => {
    if (held) askBackground("pageChanged", { id: held.id, page: "gone" }).catch(() => {});
    clear();
  });
});
