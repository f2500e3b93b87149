import { mount } from "../../views/mount";
import { Panel } from "../../views/panel/panel";

void mount(Panel);
