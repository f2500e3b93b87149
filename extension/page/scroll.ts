import { lineage } from "./flat-tree";
import type { Placement } from "./surface";

// High in the view, so that the rest of the passage shows too, and clear of a sticky header.
const RESTING_HEIGHT = 1 / 3;

/** Scrolls to the first line of a placement. Its element may be a whole essay, so that is not enough. */
export async function scrollTo({ ranges: [range], elements: [element] }: Placement): Promise<void> {
  if (!range || !element) return;
  // This also scrolls the pages around a frame, which the loop below cannot reach.
  element.scrollIntoView({ block: "nearest", behavior: "instant" });
  // A mirror catches up with its field on the next frame.
  await new Promise(requestAnimationFrame);
  let y = range.getClientRects()[0]?.top;
  if (y === undefined) return;
  for (const scroller of lineage(element)) {
    const isPage = scroller === document.scrollingElement;
    if (!isPage && !/auto|scroll/.test(getComputedStyle(scroller).overflowY)) continue;
    const { top, height } = isPage ? { top: 0, height: innerHeight } : scroller.getBoundingClientRect();
    const before = scroller.scrollTop;
    scroller.scrollBy({ top: y - top - height * RESTING_HEIGHT, behavior: "instant" });
    y -= scroller.scrollTop - before;
  }
}
