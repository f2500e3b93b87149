import type { Notice } from "../../client/schema";
import { type Span, textOf } from "../../result/span";

const PLACES_SHOWN = 8;
const CONTEXT_CHARACTERS = 24;
const LONGEST_PLACE = 80;
const INVISIBLE = /\p{Default_Ignorable_Code_Point}|\p{Cf}/gu;

export function Notices({ text, notices, open }: { text: string; notices: Notice[]; open?: boolean }) {
  return (
    <>
      {notices.map(({ code, message, spans }) => (
        <div key={code} class="note stack small">
          <p>{message}</p>
          {spans.length > 0 && (
            <details open={open}>
              <summary>Where</summary>
              <ul>
                {spans.slice(0, PLACES_SHOWN).map((span) => (
                  <Place key={span.start} text={text} span={span} />
                ))}
                {spans.length > PLACES_SHOWN && <li>and {spans.length - PLACES_SHOWN} more</li>}
              </ul>
            </details>
          )}
        </div>
      ))}
    </>
  );
}

function Place({ text, span }: { text: string; span: Span }) {
  const end = Math.min(span.end, span.start + LONGEST_PLACE);
  const before = text.slice(Math.max(span.start - CONTEXT_CHARACTERS, 0), span.start);
  const after = text.slice(end, end + CONTEXT_CHARACTERS);
  return (
    <li>
      …{before.toWellFormed()}
      <strong class="place">{textOf(text, { start: span.start, end }).replace(INVISIBLE, nameOf)}</strong>
      {after.toWellFormed()}…
    </li>
  );
}

function nameOf(character: string): string {
  return `[U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}]`;
}
