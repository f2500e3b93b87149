import { useEffect, useRef, useState } from "preact/hooks";
import { browser } from "wxt/browser";
import { VersionNote } from "../backend-status";
import { useHealth } from "../health";
import { backend, settings } from "../live-settings";
import { Masthead } from "../masthead";
import { StrictnessPicker } from "../strictness-picker";
import { Batch } from "./batch";
import { AssignmentField, FileIntake, PasteIntake, useFileDrop } from "./intake";
import { OpenEssay } from "./open-essay";
import { Results } from "./results";
import "./review.css";

export function Review() {
  const [batch] = useState(() => new Batch(() => backend.value, settings.value.strictness));
  const open = batch.essays.value.find((essay) => essay.id === batch.openId.value);
  const dragging = useFileDrop(batch);
  useLossGuard(batch);
  const health = useHealth(backend.value);

  const lastOpened = useRef<number | undefined>(undefined);
  useEffect(() => {
    if (!open) document.getElementById(`essay-${lastOpened.current}`)?.focus();
    lastOpened.current = open?.id;
  }, [open?.id]);

  return (
    <>
      <Masthead />
      <main class="sheet wide">
        {open && <OpenEssay key={open.id} batch={batch} essay={open} />}
        {/* Hidden rather than removed, so that the sort order and half-typed text are there on return. */}
        <div hidden={!!open}>
          <div class="stack loose">
            <div class="stack">
              <h1>Review essays</h1>
              <p class="quiet">Everything is read on this computer, and is gone when you close this tab.</p>
            </div>
            <VersionNote health={health} />
            <div class="card intake">
              <FileIntake batch={batch} dragging={dragging} />
              <PasteIntake batch={batch} />
              <AssignmentField batch={batch} />
              <StrictnessPicker
                value={batch.strictness.value}
                onChange={(strictness) => batch.setTerms({ strictness })}
              />
            </div>
            {batch.essays.value.length > 0 && <Results batch={batch} />}
          </div>
        </div>
      </main>
    </>
  );
}

/** Results live only in this tab, so neither the user nor the browser may drop it unawares. */
function useLossGuard(batch: Batch): void {
  useEffect(() => {
    void browser.tabs.getCurrent().then(async (tab) => {
      if (tab?.id !== undefined) await browser.tabs.update(tab.id, { autoDiscardable: false });
    });
    const warn = (event: Event) => {
      if (batch.hasUnexported.value || batch.working.value) event.preventDefault();
    };
    addEventListener("beforeunload", warn);
    return () => removeEventListener("beforeunload", warn);
  }, [batch]);
}
