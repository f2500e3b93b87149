// `npm start`: set everything up, then serve. Options pass through: npm start -- --port 7900
import { spawn } from "node:child_process";
import { python, setUp } from "./setup.mjs";

setUp({ forTests: false });
const server = spawn(python, ["-m", "inktrace", "serve", ...process.argv.slice(2)], { stdio: "inherit" });
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => server.kill());
server.on("exit", (code) => process.exit(code ?? 0));
