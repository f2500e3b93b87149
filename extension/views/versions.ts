/** Null when the two agree. */
export function versionAdvice(extension: string, backend: string): string | null {
  const order = extension.localeCompare(backend, "en", { numeric: true });
  if (order === 0) return null;
  const remedy =
    order < 0
      ? "Reload the extension on the browser’s extensions page."
      : "Press Ctrl-C in the backend’s window, and start it again from the updated Inktrace folder.";
  return `This extension is version ${extension}, but its backend is version ${backend}, so some things may not work. ${remedy}`;
}
