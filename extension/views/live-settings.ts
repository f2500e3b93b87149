import { computed, signal } from "@preact/signals";
import { Backend } from "../client/backend";
import { loadSettings, parseSettings, watchSettings } from "../settings";

/** The stored settings, kept current in every open view. */
export const settings = signal(parseSettings(undefined));

const port = computed(() => settings.value.port);
export const backend = computed(() => new Backend(port.value));

export async function followSettings(): Promise<void> {
  watchSettings((changed) => {
    settings.value = changed;
  });
  settings.value = await loadSettings();
}
