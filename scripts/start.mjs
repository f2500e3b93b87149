// `npm start`: set everything up, then serve. Options pass through: npm start -- --port 7900
import { spawn } from "node:child_process";
import { fail } from "./run.mjs";
import { python, setUp } from "./setup.mjs";

const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"];

setUp({ forTests: false });
const server = spawn(python, ["-m", "inktrace", "serve", ...process.argv.slice(2)], { stdio: "inherit" });
for (const signal of STOP_SIGNALS) process.on(signal, () => server.kill());
server.on("exit", (code, signal) => {
  // A process that the system ends cannot say so itself.
  if (signal && !STOP_SIGNALS.includes(signal)) {
    fail(`The backend was ended by ${signal}. If memory ran out, close other programs; then start it again.`);
  }
  process.exit(code ?? 0);
});
