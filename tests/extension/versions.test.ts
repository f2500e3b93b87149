import { expect, it } from "vitest";
import { versionAdvice } from "../../extension/views/versions";

it("says which of the extension and the backend is behind", () => {
  expect(versionAdvice("0.2.0", "0.2.0")).toBeNull();
  expect(versionAdvice("0.9.0", "0.10.0")).toContain("Reload the extension");
  expect(versionAdvice("0.10.0", "0.9.0")).toContain("start it again");
});
