// Stands between the extension and the real backend, to make the faults that the real one cannot be asked for.
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import getPort from "get-port";
import { backendPort, backendUrl } from "./backend";

const JSON_TYPE = { "Content-Type": "application/json" };
const LOADING = { stage: "downloading", message: "Downloading the scorer", done: 90e6, total: 270e6 };

export class FaultyBackend {
  fault: "none" | "loading" | "dies" | "internal" = "none";
  /** Laid over the real backend's status and results. */
  status: object = {};
  result: object = {};
  /** The bodies of the requests for a second opinion, which are not passed on: it needs a 1.6 GB model. */
  readonly opinionsAsked: { passage: [number, number] | null }[] = [];
  checksReceived = 0;
  checksAbandoned = 0;
  #gate = Promise.resolve();
  readonly #server = createServer((request, response) => {
    this.#answer(request, response).catch(() => response.destroy());
  });

  private constructor(readonly port: number) {}

  /** Nothing listens on its port until `start`. */
  static async create(): Promise<FaultyBackend> {
    return new FaultyBackend(await getPort({ host: "127.0.0.1" }));
  }

  async start(): Promise<void> {
    await once(this.#server.listen(this.port, "127.0.0.1"), "listening");
  }

  stop(): void {
    this.#server.close();
    this.#server.closeAllConnections();
  }

  /** Keeps checks waiting, in silence, until the returned function is called. */
  hold(): () => void {
    let release = () => {};
    this.#gate = new Promise((resolve) => {
      release = resolve;
    });
    return release;
  }

  async #answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    let body = request.method === "POST" ? Buffer.concat(await request.toArray()).toString() : undefined;
    if (request.url === "/v1/status") {
      const status = await (await fetch(backendUrl("status"))).json();
      const loading = this.fault === "loading" && { ready: false, loading: LOADING };
      response.writeHead(200, JSON_TYPE).end(JSON.stringify({ ...status, ...loading, ...this.status }));
      return;
    }
    if (request.url === "/v1/check") {
      this.checksReceived++;
      response.on("close", () => {
        if (!response.writableEnded) this.checksAbandoned++;
      });
      if (this.fault !== "none") return this.#fail(response);
      const { consistency, passage, ...question } = JSON.parse(body ?? "");
      if (consistency) this.opinionsAsked.push({ passage });
      body = JSON.stringify(question);
      await this.#gate;
    }
    const headers = { ...JSON_TYPE, Accept: request.headers.accept ?? "*/*" };
    const real = await fetch(`http://127.0.0.1:${backendPort()}${request.url}`, {
      method: request.method,
      headers,
      body,
    });
    const lines = (await real.text())
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    response
      .writeHead(real.status, { "Content-Type": real.headers.get("Content-Type") ?? "" })
      .end(lines.map((line) => JSON.stringify(line.verdict ? { ...line, ...this.result } : line)).join("\n"));
  }

  #fail(response: ServerResponse): void {
    if (this.fault === "internal") {
      const error = { code: "internal", message: "Inktrace hit an unexpected KeyError." };
      response.writeHead(500, JSON_TYPE).end(JSON.stringify({ error }));
      return;
    }
    if (this.fault === "loading") {
      const error = { code: "not_ready", message: "The models are still loading." };
      response.writeHead(503, { ...JSON_TYPE, "Retry-After": "1" }).end(JSON.stringify({ error }));
      return;
    }
    response.writeHead(200, { "Content-Type": "application/x-ndjson" });
    response.write('{"progress": {"done": 1, "total": 4, "seconds_left": 9}}\n{"verdict": "a', () =>
      response.socket?.end(),
    );
  }
}
