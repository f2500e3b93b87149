// The ways in: dropped files, chosen files or a folder, and pasted text.
import { type FileWithPath, fromEvent } from "file-selector";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Batch } from "./batch";

const FORMATS = ".docx,.pdf,.odt,.rtf,.html,.htm,.md,.txt,.zip";
// What operating systems and word processors leave in a folder.
const LITTER = /^(\.|~\$)|^(desktop\.ini|thumbs\.db)$/i;
// The class is judged again when typing pauses, not at each letter.
const TYPING_PAUSE_MS = 600;

async function addFiles(batch: Batch, event: Event): Promise<void> {
  const files = (await fromEvent(event)).filter((item): item is FileWithPath => item instanceof File);
  const essays = files
    .filter((file) => !LITTER.test(file.name))
    .map((file) => ({ name: file.relativePath.replace(/^\.?\//, ""), content: file }));
  batch.add(essays);
}

/** The whole window takes a drop: a near miss would otherwise open the file and lose the results. */
export function useFileDrop(batch: Batch): boolean {
  const [dragging, setDragging] = useState(false);
  useEffect(() => {
    const controller = new AbortController();
    const follow = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setDragging(event.type === "dragover");
      if (event.type === "drop") void addFiles(batch, event);
    };
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      addEventListener(type, follow, { signal: controller.signal });
    }
    return () => controller.abort();
  }, [batch]);
  return dragging;
}

export function FileIntake({ batch, dragging }: { batch: Batch; dragging: boolean }) {
  const files = useRef<HTMLInputElement>(null);
  const folder = useRef<HTMLInputElement>(null);
  const picked = async (event: Event) => {
    await addFiles(batch, event);
    // Or choosing the same file again would raise no event.
    (event.target as HTMLInputElement).value = "";
  };
  return (
    <div class={`drop stack ${dragging ? "dragging" : ""}`}>
      <p class="label">Drop files, a folder or a zip here</p>
      <p class="quiet small">.docx, .pdf, .odt, .rtf, .html, .md and .txt</p>
      <div class="row">
        <button type="button" class="primary" onClick={() => files.current?.click()}>
          Choose files
        </button>
        <button type="button" onClick={() => folder.current?.click()}>
          Choose a folder
        </button>
      </div>
      <input hidden type="file" multiple accept={FORMATS} ref={files} onChange={picked} />
      <input hidden type="file" {...{ webkitdirectory: true }} ref={folder} onChange={picked} />
    </div>
  );
}

export function PasteIntake({ batch }: { batch: Batch }) {
  const [text, setText] = useState("");
  const pasted = useRef(0);
  const submit = (event: Event) => {
    event.preventDefault();
    batch.add([{ name: `Pasted text ${++pasted.current}`, content: text }]);
    setText("");
  };
  return (
    <form class="stack" onSubmit={submit}>
      <label class="label" for="pasted">
        Or paste an essay
      </label>
      {/* Some browsers send spell-checked text to a server, and save a form's text to restore it. */}
      <textarea
        id="pasted"
        rows={4}
        spellcheck={false}
        autocomplete="off"
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
      />
      <div class="row">
        <button type="submit" disabled={!text.trim()}>
          Check pasted text
        </button>
      </div>
    </form>
  );
}

export function AssignmentField({ batch }: { batch: Batch }) {
  const [draft, setDraft] = useState(batch.assignment.value);
  useEffect(() => {
    const timer = setTimeout(() => batch.setTerms({ assignment: draft.trim() }), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [batch, draft]);
  return (
    <div class="stack">
      <label class="label" for="assignment">
        The assignment’s own text <span class="quiet optional">optional</span>
      </label>
      <textarea
        id="assignment"
        rows={2}
        spellcheck={false}
        autocomplete="off"
        placeholder="Sentences that repeat it are left out of every essay."
        value={draft}
        onInput={(event) => setDraft(event.currentTarget.value)}
      />
    </div>
  );
}
