// Looks at screenshots, since a highlight can hold the right ranges and still draw nothing.
import { PNG } from "pngjs";

const UNDERLINE = [0x7b, 0x6c, 0xe0];
const TOLERANCE = 12;
// A line of text's underline is hundreds of pixels; stray antialiasing is a few.
export const LINE_OF_PIXELS = 300;

function pixelsOf(screenshot: Uint8Array): { data: Buffer; width: number } {
  return PNG.sync.read(Buffer.from(screenshot));
}

function matches(data: Buffer, at: number, colour: number[], tolerance = TOLERANCE): boolean {
  return colour.every((value, channel) => Math.abs((data[at + channel] ?? 0) - value) <= tolerance);
}

export function countColour(screenshot: Uint8Array, colour: number[]): number {
  const { data } = pixelsOf(screenshot);
  let count = 0;
  for (let at = 0; at < data.length; at += 4) if (matches(data, at, colour)) count++;
  return count;
}

export function underlinePixels(screenshot: Uint8Array): number {
  return countColour(screenshot, UNDERLINE);
}

/** The smallest box that holds every pixel of a colour, the underline's by default. */
export function extentOf(screenshot: Uint8Array, colour = UNDERLINE, tolerance = TOLERANCE) {
  const { data, width } = pixelsOf(screenshot);
  const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (let at = 0; at < data.length; at += 4) {
    if (!matches(data, at, colour, tolerance)) continue;
    const [x, y] = [(at / 4) % width, Math.floor(at / 4 / width)];
    box.left = Math.min(box.left, x);
    box.right = Math.max(box.right, x);
    box.top = Math.min(box.top, y);
    box.bottom = Math.max(box.bottom, y);
  }
  return box;
}
