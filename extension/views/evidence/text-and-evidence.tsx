import type { ComponentProps } from "preact";
import { Evidence } from "./evidence";
import { MarkedText } from "./marked-text";

/** For a full tab: the marked text, with its evidence beside it. */
export function TextAndEvidence(props: ComponentProps<typeof Evidence>) {
  const { text, judgement, chosen, onChoose } = props;
  return (
    <div class="side-by-side">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a box that scrolls must take the keyboard */}
      <section class="card" aria-label="The checked text" tabIndex={0}>
        <MarkedText text={text} result={judgement.result} chosen={chosen} onChoose={onChoose} />
      </section>
      <Evidence {...props} />
    </div>
  );
}
