// Serves the tests' pages. From localhost, since 127.0.0.1 is under the extension's host permission
// and would hide a missing activeTab grant.
import { once } from "node:events";
import { createServer, type OutgoingHttpHeaders } from "node:http";
import type { AddressInfo } from "node:net";

const STYLE = "<style>body { max-width: 640px; margin: 24px; font: 16px/1.5 sans-serif }</style>";

export function html(body: string): string {
  return `<!doctype html><html lang="en"><meta charset="utf-8"><title>Essay</title>${STYLE}<body>${body}</body></html>`;
}

export class Site {
  /** What pages have posted, for a browser with no debugger to ask. */
  readonly posts: string[] = [];
  readonly #files: { body: string | Uint8Array; headers: OutgoingHttpHeaders }[] = [];
  readonly #server = createServer(async (request, response) => {
    if (request.method === "POST") this.posts.push(Buffer.concat(await request.toArray()).toString());
    const file = this.#files[Number(request.url?.split("/")[1])];
    response.writeHead(file ? 200 : 404, file?.headers).end(file?.body);
  });

  static async start(): Promise<Site> {
    const site = new Site();
    await once(site.#server.listen(0, "127.0.0.1"), "listening");
    return site;
  }

  file(name: string, body: string | Uint8Array, headers: OutgoingHttpHeaders): string {
    const index = this.#files.push({ body, headers }) - 1;
    return `http://localhost:${(this.#server.address() as AddressInfo).port}/${index}/${name}`;
  }

  page(body: string, headers: OutgoingHttpHeaders = {}): string {
    return this.file("page", html(body), { "Content-Type": "text/html", ...headers });
  }

  /** The same server under another name, and so another site. */
  foreignPage(body: string, name = "viewer"): string {
    return this.page(body).replace("localhost", `${name}.localhost`);
  }

  stop(): void {
    this.#server.close();
    this.#server.closeAllConnections();
  }
}
