/** A stretch of text in UTF-16 units, end excluded. Only the backend client sees code points. */
export interface Span {
  start: number;
  end: number;
}

export function contains(outer: Span, inner: Span): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

export function intersection(a: Span, b: Span): Span | null {
  const start = Math.max(a.start, b.start);
  const end = Math.min(a.end, b.end);
  return start < end ? { start, end } : null;
}

export function textOf(text: string, span: Span): string {
  return text.slice(span.start, span.end);
}

export function countWords(text: string): number {
  return text.match(/\S+/g)?.length ?? 0;
}

/** The offsets alone, without the sentences or label that came with them. */
export function spanOf({ start, end }: Span): Span {
  return { start, end };
}
