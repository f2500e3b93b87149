import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { compose, follow, locate } from "../../extension/page/anchors";
import type { Block, BlockKind } from "../../extension/page/page-text";
import { type Span, textOf } from "../../extension/result/span";

const whole = (text: string) => [{ start: 0, end: text.length, shift: 0 }];

function find(text: string, part: string): Span {
  return { start: text.indexOf(part), end: text.indexOf(part) + part.length };
}

function afterEdit(before: string, after: string, part: string): Span | null {
  return locate(follow(whole(before), before, after), find(before, part));
}

describe("composing the text to send", () => {
  const page = "Title\n\nFirst.\n\nAdvert\n\nSaid\nthen.\n\nx = 1\n\nLast.";
  const block = (part: string, kind: BlockKind): Block => ({ ...find(page, part), kind });

  it("writes structure as Markdown and still finds each block on the page", () => {
    const { text, anchors } = compose(page, [
      block("Title", "heading"),
      block("First.", "prose"),
      block("Said\nthen.", "quotation"),
      block("x = 1", "code"),
      block("Last.", "prose"),
    ]);
    expect(text).toBe("# Title\n\nFirst.\n\n> Said then.\n\n```\nx = 1\n```\n\nLast.");
    for (const part of ["Title", "First.", "Last."])
      expect(locate(anchors, find(text, part))).toEqual(find(page, part));
  });

  it("sends a quotation as prose when nothing else was chosen", () => {
    expect(compose(page, [block("Said\nthen.", "quotation")]).text).toBe("Said\nthen.");
  });

  it("finds a sentence that runs on into the next block, but not across one that was left out", () => {
    const joined = compose(page, [block("First.", "prose"), block("Advert", "prose")]);
    expect(locate(joined.anchors, { start: 0, end: joined.text.length })).toEqual(
      find(page, "First.\n\nAdvert"),
    );
    const apart = compose(page, [block("First.", "prose"), block("Last.", "prose")]);
    expect(locate(apart.anchors, { start: 0, end: apart.text.length })).toBeNull();
  });
});

describe("following an edit", () => {
  const text = "One fish swam. Two birds flew. Three cats slept.";

  it("drops the sentence that was edited and moves the ones after it", () => {
    const edited = text.replace("Two", "Two small");
    expect(afterEdit(text, edited, "Two birds flew.")).toBeNull();
    expect(afterEdit(text, edited, "Three cats slept.")).toEqual(find(edited, "Three cats slept."));
  });

  it("keeps a sentence between two edits", () => {
    const edited = text.replace("One", "A").replace("slept", "woke up");
    expect(afterEdit(text, edited, "Two birds flew.")).toEqual(find(edited, "Two birds flew."));
  });

  it("does not hand an edited sentence's mark to its twin", () => {
    const twins = "It is so. Other words. It is so.";
    expect(afterEdit(twins, twins.replace("so", "not"), "It is so.")).toBeNull();
  });

  it("takes an editor's no-break space for the space it was", () => {
    expect(afterEdit(text, text.replace("Two ", "Two\u00a0"), "Two birds flew.")).toEqual(
      find(text, "Two birds flew."),
    );
  });

  it("keeps the text when thousands of words are added after it", () => {
    expect(afterEdit(text, text + " More".repeat(5000), text)).toEqual(find(text, text));
  });

  it("only ever points at the same characters, through any series of edits", () => {
    const texts = fc
      .array(fc.constantFrom("a", "bb", " ", ".", "\n", "🙂"), { maxLength: 30 })
      .map((parts) => parts.join(""));
    fc.assert(
      fc.property(texts, fc.array(texts, { maxLength: 3 }), (original, versions) => {
        let [anchors, current] = [whole(original), original];
        for (const version of versions) [anchors, current] = [follow(anchors, current, version), version];
        const onPage = anchors.map((anchor) => textOf(current, locate(anchors, anchor) as Span));
        expect(onPage).toEqual(anchors.map((anchor) => textOf(original, anchor)));
      }),
    );
  });
});
