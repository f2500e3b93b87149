import { useState } from "preact/hooks";
import { isFlagged } from "../../result/passages";
import { classErrorSentence, counted, UNLIKE_OUR_TESTS } from "../../result/wording";
import { download } from "../download";
import type { Batch, Essay } from "./batch";
import { toCsv } from "./csv";
import { type Order, sorted } from "./order";
import { QueueState } from "./queue-state";
import { Table } from "./table";

export function Results({ batch }: { batch: Batch }) {
  const [order, setOrder] = useState<Order | null>(null);
  const essays = sorted(batch.essays.value, order);
  const ids = essays.map((essay) => essay.id);
  const rates = essays.flatMap((essay) => essay.result?.false_alarm_rate ?? []);
  const exportCsv = () => {
    download("inktrace-results.csv", "text/csv", toCsv(essays));
    batch.markExported(ids);
  };
  const clear = () => {
    if (!batch.hasUnexported.value || confirm("These results have not been exported. Clear them?"))
      batch.remove(ids);
  };

  return (
    <section class="stack results" aria-label="Results">
      <div class="row spread">
        <h2 class="headline">{tally(essays)}</h2>
        <div class="row">
          <button type="button" onClick={clear}>
            Clear all
          </button>
          <button type="button" class="primary" onClick={exportCsv}>
            Export CSV
          </button>
        </div>
      </div>
      {rates.length > 0 && (
        <p>
          {classErrorSentence(rates)} {UNLIKE_OUR_TESTS} A flag is a reason to look closer, not proof.
        </p>
      )}
      <p class="for-screen-readers" role="status">
        {batch.waiting.value.length === 0 && `Finished. ${tally(essays)}`}
      </p>
      <QueueState batch={batch} />
      <Table batch={batch} essays={essays} order={order} onOrder={setOrder} />
    </section>
  );
}

function tally(essays: Essay[]): string {
  const results = essays.flatMap((essay) => essay.result ?? []);
  const errors = essays.filter((essay) => essay.error !== null && !essay.retriable).length;
  const faults = essays.filter((essay) => essay.retriable).length;
  const parts = [
    `${counted(results.length, "essay")} checked`,
    `${results.filter(isFlagged).length} flagged`,
  ];
  if (errors > 0) parts.push(`${errors} could not be read`);
  if (faults > 0) parts.push(`${faults} to try again`);
  return parts.join(", ");
}
