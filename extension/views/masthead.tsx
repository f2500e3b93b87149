const PAGES = [
  { href: "/review.html", name: "Review essays" },
  { href: "/options.html", name: "Settings" },
];

/** Links open a new tab: the panel cannot navigate, and the review page would lose its results. */
export function Masthead({ branded = true }) {
  return (
    <header class="masthead">
      {branded && (
        <span class="row brand">
          <img src="/icon/logo.svg" alt="" width="22" height="22" />
          Inktrace
        </span>
      )}
      <nav class="row" aria-label="Inktrace">
        {PAGES.filter(({ href }) => href !== location.pathname).map(({ href, name }) => (
          <a key={href} href={href} target="_blank" rel="noopener">
            {name}
          </a>
        ))}
      </nav>
    </header>
  );
}
