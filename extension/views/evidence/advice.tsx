import { LIMITS, NEXT_STEPS } from "../../result/wording";

export function Advice({ open }: { open: boolean }) {
  const list = (title: string, items: string[]) => (
    <details open={open}>
      <summary>{title}</summary>
      <ul>
        {items.map((item) => (
          <li key={item}>{item}</li>
        ))}
      </ul>
    </details>
  );
  return (
    <>
      {list("What a flag does and does not show", LIMITS)}
      {list("What to do next", NEXT_STEPS)}
    </>
  );
}
