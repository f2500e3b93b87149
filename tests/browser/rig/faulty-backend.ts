// Stands between the extension and the real backend, to make the faults that the real one cannot be asked for.
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import getPort from "get-port";
import { backendPort, backendUrl } from "./backend";

const JSON_TYPE = { "Content-Type": "application/json" };
const LOADING = { stage: "downloading", message: "Downloading the scorer", done: 90e6, total: 270e6 };

export class FaultyBackend {
  fault: "none" | "loading" | "dies" = "none";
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
    const body = request.method === "POST" ? Buffer.concat(await request.toArray()) : undefined;
    if (request.url === "/v1/status" && this.fault === "loading") {
      const status = await (await fetch(backendUrl("status"))).json();
      response.writeHead(200, JSON_TYPE).end(JSON.stringify({ ...status, ready: false, loading: LOADING }));
      return;
    }
    if (request.url === "/v1/check") {
      this.checksReceived++;
      response.on("close", () => {
        if (!response.writableEnded) this.checksAbandoned++;
      });
      if (this.fault !== "none") return this.#fail(response);
      await this.#gate;
    }
    const headers = { ...JSON_TYPE, Accept: request.headers.accept ?? "*/*" };
    const real = await fetch(`http://127.0.0.1:${backendPort()}${request.url}`, {
      method: request.method,
      headers,
      body,
    });
    response
      .writeHead(real.status, { "Content-Type": real.headers.get("Content-Type") ?? "" })
      .end(await real.text());
  }

  #fail(response: ServerResponse): void {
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
