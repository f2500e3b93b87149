import { mkdir } from "node:fs/promises";
import { defineConfig } from "wxt";

const ICON_SIZES = [16, 32, 48, 128];
const icons = Object.fromEntries(ICON_SIZES.map((size) => [size, `icon/${size}.png`]));

// Zip names are relative to outDir, which ships inside the Python package and must not hold them.
const ZIPS = "../../../dist";

export default defineConfig({
  srcDir: "extension",
  publicDir: "extension/public",
  outDir: "backend/inktrace/extensions",
  outDirTemplate: "{{browser}}",
  manifestVersion: 3,
  imports: false,
  vite: () => ({
    esbuild: { jsx: "automatic", jsxImportSource: "preact" },
    build: { modulePreload: false },
  }),
  manifest: ({ browser }) => ({
    name: "Inktrace",
    description: "Shows which sentences a language model probably wrote. The text stays on your computer.",
    icons,
    action: { default_title: "Check with Inktrace", default_icon: icons },
    permissions: ["activeTab", "contextMenus", "scripting", "storage"],
    // A pattern with a port gives no access in Firefox; this one covers every port.
    host_permissions: ["http://127.0.0.1/*"],
    // Asked for one site at a time, when the text sits in a frame from another site.
    optional_host_permissions: ["http://*/*", "https://*/*"],
    commands: {
      check: { suggested_key: { default: "Alt+Shift+K" }, description: "Check the selection, field or page" },
    },
    ...(browser === "firefox"
      ? {
          browser_specific_settings: {
            gecko: {
              id: "{6f1c7b52-9d0e-4a83-b5e7-2c4a8d13f9b6}",
              strict_min_version: "153.0",
              data_collection_permissions: { required: ["none"] },
            },
          },
        }
      : // The first version with Selection.getComposedRanges.
        { minimum_chrome_version: "137" }),
  }),
  zip: {
    artifactTemplate: `${ZIPS}/inktrace-{{version}}-{{browser}}.zip`,
    sourcesTemplate: `${ZIPS}/inktrace-{{version}}-sources.zip`,
    excludeSources: ["**"],
    includeSources: ["extension/**", "{package,package-lock,tsconfig}.json", "wxt.config.ts", "LICENSE"],
  },
  hooks: {
    "zip:start": async () => {
      await mkdir("dist", { recursive: true });
    },
  },
});
