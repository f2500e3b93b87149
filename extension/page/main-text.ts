// Picks the blocks that make up a page's main text, as a browser's reader view would.
import { Readability } from "@mozilla/readability";
import { countWords, textOf } from "../result/span";
import { MIN_WORDS } from "../result/wording";
import type { Block, PageText } from "./page-text";

const TAG = "data-inktrace-node";

export function mainBlocks(page: PageText): Block[] {
  const article = articleNodes(new Set(page.pieces.map((piece) => piece.node)));
  // Readability cannot see into shadow roots, so their text is kept without its say.
  const kept = page.pieces.filter(({ node }) => article.has(node) || node.getRootNode() !== document);
  let next = 0;
  const blocks = page.blocks.filter((block) => {
    while ((kept[next]?.start ?? Infinity) < block.start) next++;
    return (kept[next]?.start ?? Infinity) < block.end;
  });
  const words = blocks.reduce((sum, block) => sum + countWords(textOf(page.text, block)), 0);
  return words >= MIN_WORDS ? blocks : page.blocks;
}

/** Readability takes its document apart, so it gets a copy in which each text node carries a number. */
function articleNodes(visible: Set<Text>): Set<Text | undefined> {
  const copy = document.cloneNode(true) as Document;
  const originals = textNodesOf(document);
  textNodesOf(copy).forEach((node, index) => {
    if (!visible.has(originals[index] as Text) || !node.data.trim()) return;
    const numbered = copy.createElement("span");
    numbered.setAttribute(TAG, String(index));
    node.replaceWith(numbered);
    numbered.append(node);
  });
  const article = new Readability(copy, { serializer: (node) => node as Element }).parse()?.content;
  const numbered = Array.from(article?.querySelectorAll(`[${TAG}]`) ?? []);
  return new Set(numbered.map((element) => originals[Number(element.getAttribute(TAG))]));
}

function textNodesOf(root: Document): Text[] {
  const walker = root.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const nodes: Text[] = [];
  while (walker.nextNode()) nodes.push(walker.currentNode as Text);
  return nodes;
}
