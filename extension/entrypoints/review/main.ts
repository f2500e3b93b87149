import { mount } from "../../views/mount";
import { Review } from "../../views/review/review";

void mount(Review);
