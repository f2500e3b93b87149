const PATHS = {
  up: "m4 10 4-4 4 4",
  down: "m4 6 4 4 4-4",
  close: "m4.5 4.5 7 7m0-7-7 7",
};

export function Icon({ name }: { name: keyof typeof PATHS }) {
  return (
    <svg width="16" height="16" viewBox="0 0 16 16" aria-hidden="true">
      <path
        d={PATHS[name]}
        fill="none"
        stroke="currentColor"
        stroke-width="1.6"
        stroke-linecap="round"
        stroke-linejoin="round"
      />
    </svg>
  );
}
