import { isFlagged, runsOf } from "../../result/passages";
import { counted, share, verdictOf } from "../../result/wording";
import { Bands } from "../evidence/strip";
import { Icon } from "../icon";
import type { Batch, Essay } from "./batch";
import type { Column, Order } from "./order";
import { Retry } from "./retry";

const HEADINGS: Record<Column, string> = {
  name: "Essay",
  verdict: "Verdict",
  marked: "Marked",
  words: "Words judged",
};

interface Props {
  batch: Batch;
  essays: Essay[];
  order: Order | null;
  onOrder(order: Order): void;
}

export function Table({ batch, essays, order, onOrder }: Props) {
  const heading = (column: Column) => {
    const descending = order?.column === column ? order.descending : null;
    const direction = descending ? "descending" : "ascending";
    return (
      <th scope="col" class={column} aria-sort={descending === null ? undefined : direction}>
        <button
          type="button"
          class="link"
          onClick={() => onOrder({ column, descending: !(descending ?? column === "name") })}
        >
          {HEADINGS[column]}
          <Icon name={descending === false ? "up" : "down"} />
        </button>
      </th>
    );
  };
  return (
    <table>
      <thead>
        <tr>
          {heading("name")}
          {heading("verdict")}
          <th scope="col" class="map">
            Where
          </th>
          {heading("marked")}
          {heading("words")}
          <th scope="col" class="remove">
            <span class="for-screen-readers">Remove</span>
          </th>
        </tr>
      </thead>
      <tbody>
        {essays.map((essay) => (
          <Row key={essay.id} batch={batch} essay={essay} busy={batch.working.value?.id === essay.id} />
        ))}
      </tbody>
    </table>
  );
}

function Row({ batch, essay, busy }: { batch: Batch; essay: Essay; busy: boolean }) {
  const { id, name, content, result, error } = essay;
  const open = () => {
    if (result) batch.openId.value = id;
  };
  const remove = (event: Event) => {
    event.stopPropagation();
    batch.remove([id]);
  };
  return (
    // The button in the first cell gives the keyboard the same way in.
    <tr class={result ? "openable" : ""} onClick={open}>
      <th scope="row">
        {result ? (
          <button type="button" class="link" id={`essay-${id}`}>
            {name}
          </button>
        ) : (
          name
        )}
      </th>
      {result && !result.abstained && typeof content === "string" ? (
        <>
          <td>
            <span class={isFlagged(result) ? "label" : ""}>{verdictOf(result).short}</span>
            {result.notices.length > 0 && (
              <span class="quiet small"> · {counted(result.notices.length, "notice")}</span>
            )}
          </td>
          <td class="map">
            <Bands length={content.length} runs={runsOf(content, result)} />
          </td>
          <td class="marked">{share(result.ai_share)}</td>
          <td class="words">{result.judged_words.toLocaleString("en-US")}</td>
        </>
      ) : (
        <td colSpan={4} class="quiet">
          {result ? verdictOf(result).short : (error ?? (busy ? "Checking…" : "Waiting"))}{" "}
          <Retry batch={batch} essay={essay} />
        </td>
      )}
      <td class="remove">
        <button type="button" class="icon" aria-label={`Remove ${name}`} title="Remove" onClick={remove}>
          <Icon name="close" />
        </button>
      </td>
    </tr>
  );
}
