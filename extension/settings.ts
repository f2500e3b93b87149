// The only thing that the extension writes to disk.
import * as v from "valibot";
import { browser } from "wxt/browser";
import { StrictnessSchema } from "./client/schema";

const FORMAT = 1;
export const DEFAULT_PORT = 7873;
export const HIGHEST_PORT = 65535;
export const MARK_STYLES = ["shaded", "underlined", "strong"] as const;
export type MarkStyle = (typeof MARK_STYLES)[number];

/** A number and never an address, so no setting can send text off this computer. */
export const PortSchema = v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(HIGHEST_PORT));

const SettingsSchema = v.object({
  format: v.literal(FORMAT),
  port: v.fallback(PortSchema, DEFAULT_PORT),
  strictness: v.fallback(StrictnessSchema, "standard"),
  markStyle: v.fallback(v.picklist(MARK_STYLES), "shaded"),
  /** Offer a second opinion even from a model that is not known to be accurate. */
  weakOpinions: v.fallback(v.boolean(), false),
});
export type Settings = v.InferOutput<typeof SettingsSchema>;

/** A damaged field falls back to its default; an unknown format falls back altogether. */
export function parseSettings(stored: unknown): Settings {
  const parsed = v.safeParse(SettingsSchema, stored);
  return parsed.success ? parsed.output : v.parse(SettingsSchema, { format: FORMAT });
}

export async function loadSettings(): Promise<Settings> {
  return parseSettings((await browser.storage.local.get("settings")).settings);
}

export async function saveSettings(change: Partial<Omit<Settings, "format">>): Promise<void> {
  // Leaving the port field by clicking another setting saves twice at once.
  await navigator.locks.request("settings", async () => {
    await browser.storage.local.set({ settings: { ...(await loadSettings()), ...change } });
  });
}

export function watchSettings(listener: (settings: Settings) => void): void {
  browser.storage.local.onChanged.addListener(({ settings }) => {
    if (settings) listener(parseSettings(settings.newValue));
  });
}
