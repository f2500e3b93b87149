import { mount } from "../../views/mount";
import { SettingsPage } from "../../views/settings/settings-page";

void mount(SettingsPage);
