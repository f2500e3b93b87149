// Builds both extensions unless they are up to date. A wheel's build calls this.
import { setUpExtension } from "./setup.mjs";

setUpExtension(false);
