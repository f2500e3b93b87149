import { useEffect, useState } from "preact/hooks";
import { browser } from "wxt/browser";

export function HowToCheck() {
  // The user may have changed the shortcut, or another extension may have taken it.
  const [shortcut, setShortcut] = useState<string>();
  useEffect(() => {
    void browser.commands
      .getAll()
      .then((all) => setShortcut(all.find(({ name }) => name === "check")?.shortcut));
  }, []);
  return (
    <ul>
      <li>
        Select some text, right-click and choose <strong>Check this text</strong>.
      </li>
      <li>
        For a whole page or editor, click Inktrace in the toolbar
        {shortcut && (
          <>
            {" "}
            or press <kbd>{shortcut}</kbd>
          </>
        )}
        .
      </li>
      <li>
        For files or a whole class, open the{" "}
        <a href="/review.html" target="_blank" rel="noopener">
          review page
        </a>
        .
      </li>
    </ul>
  );
}
