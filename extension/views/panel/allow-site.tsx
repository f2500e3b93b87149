import { askBackground } from "../../messaging";
import { allowSite } from "../../sites";

export function AllowSite({ tabId, site, primary }: { tabId: number; site: string; primary?: boolean }) {
  const allow = async () => {
    if (await allowSite(site)) await askBackground("readAgain", { tabId, ignoreForeignFrames: false });
  };
  return (
    <button type="button" class={primary ? "primary" : "link"} onClick={allow}>
      Allow {new URL(site).hostname}
    </button>
  );
}
