import { expect, it } from "vitest";
import { parseSettings } from "../../extension/settings";

const DEFAULTS = { format: 1, port: 7873, strictness: "standard", markStyle: "shaded", weakOpinions: false };

it("opens the first release's settings whole", () => {
  const released = { format: 1, port: 9000, strictness: "careful", markStyle: "strong" };
  expect(parseSettings(released)).toEqual({ ...released, weakOpinions: false });
});

it("starts from the defaults, and returns to them for a format it does not know", () => {
  expect(parseSettings(undefined)).toEqual(DEFAULTS);
  expect(parseSettings({ format: 2, port: 9000 })).toEqual(DEFAULTS);
});

it.each(["1@school.example", 0, 65536, 80.5])("replaces a stored port of %j and keeps the rest", (port) => {
  expect(parseSettings({ format: 1, port, strictness: "careful" })).toEqual({
    ...DEFAULTS,
    strictness: "careful",
  });
});
