import { browser } from "wxt/browser";

// Both browsers end the background script after 30 s without an extension call, even mid-request.
const HEARTBEAT_MS = 20_000;

export async function keepAlive<T>(work: Promise<T>): Promise<T> {
  const timer = setInterval(() => void browser.runtime.getPlatformInfo(), HEARTBEAT_MS);
  try {
    return await work;
  } finally {
    clearInterval(timer);
  }
}
