import { type ComponentType, render } from "preact";
import { markRules } from "../result/mark-style";
import { followSettings, settings } from "./live-settings";
import "./theme.css";
import "./controls.css";

function MarkStyles() {
  return <style>{markRules(settings.value.markStyle, (look) => `mark.${look}`)}</style>;
}

export async function mount(View: ComponentType): Promise<void> {
  await followSettings();
  render(
    <>
      <MarkStyles />
      <View />
    </>,
    document.body,
  );
}
