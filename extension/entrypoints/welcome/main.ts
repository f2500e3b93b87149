import { mount } from "../../views/mount";
import { Welcome } from "../../views/welcome/welcome";

void mount(Welcome);
