// Makes essays in each format that the review page takes.
import { Document, Packer, Paragraph } from "docx";
import { strToU8, zipSync } from "fflate";
import { PDFDocument } from "pdf-lib";

type Maker = (paragraphs: string[]) => Promise<Uint8Array> | Uint8Array;

export async function pdf(paragraphs: string[]): Promise<Uint8Array> {
  const file = await PDFDocument.create();
  const page = file.addPage();
  page.drawText(paragraphs.join("\n\n"), {
    x: 60,
    y: page.getHeight() - 70,
    size: 11,
    lineHeight: 14,
    maxWidth: 470,
  });
  return file.save();
}

function odt(paragraphs: string[]): Uint8Array {
  const urn = "urn:oasis:names:tc:opendocument:xmlns";
  const type = "application/vnd.oasis.opendocument.text";
  const body = paragraphs.map((paragraph) => `<text:p>${paragraph}</text:p>`).join("");
  const content = `<?xml version="1.0" encoding="UTF-8"?>
    <office:document-content xmlns:office="${urn}:office:1.0" xmlns:text="${urn}:text:1.0" office:version="1.2">
    <office:body><office:text>${body}</office:text></office:body></office:document-content>`;
  const manifest = `<?xml version="1.0" encoding="UTF-8"?>
    <manifest:manifest xmlns:manifest="${urn}:manifest:1.0" manifest:version="1.2">
    <manifest:file-entry manifest:full-path="/" manifest:media-type="${type}"/>
    <manifest:file-entry manifest:full-path="content.xml" manifest:media-type="text/xml"/></manifest:manifest>`;
  return zipSync({
    mimetype: [strToU8(type), { level: 0 }],
    "content.xml": strToU8(content),
    "META-INF/manifest.xml": strToU8(manifest),
  });
}

export const MAKERS = {
  docx: (paragraphs) =>
    Packer.toBuffer(
      new Document({ sections: [{ children: paragraphs.map((text) => new Paragraph(text)) }] }),
    ),
  pdf,
  odt,
  rtf: (paragraphs) => strToU8(`{\\rtf1\\ansi ${paragraphs.join("\\par ")}\\par}`),
  html: (paragraphs) => strToU8(`<!doctype html><body><p>${paragraphs.join("</p><p>")}</p></body>`),
  md: (paragraphs) => strToU8(paragraphs.join("\n\n")),
  txt: (paragraphs) => strToU8(paragraphs.join("\r\n\r\n")),
} satisfies Record<string, Maker>;
