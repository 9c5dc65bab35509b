// The page reads without this. It marks the reader's place in the contents, and unfolds all for print.
const links = [...document.querySelectorAll("nav a")];
const target = (link) => document.getElementById(link.getAttribute("href").slice(1));
const bar = document.querySelector("nav details");

function markPlace() {
  const passed = links.filter((link) => target(link).getBoundingClientRect().top < innerHeight / 4);
  const atEnd = scrollY > 0 && innerHeight + scrollY > document.documentElement.scrollHeight - 2;
  const here = atEnd ? links.at(-1) : passed.at(-1) ?? links[0];
  for (const link of links) {
    if (link.hash === here.hash) link.setAttribute("aria-current", "location");
    else link.removeAttribute("aria-current");
  }
  document.getElementById("place").textContent = here.textContent;
  const side = document.querySelector("nav .side");
  const marked = side.querySelector("[aria-current]");
  if (!side.matches(":hover, :focus-within")) side.scrollTop = marked.offsetTop - side.clientHeight / 2;
}

addEventListener("scroll", markPlace, { passive: true });
markPlace();

bar.addEventListener("click", (event) => {
  if (event.target.closest("a")) bar.open = false;
});
bar.addEventListener("keydown", (event) => {
  if (event.key !== "Escape") return;
  bar.open = false;
  bar.querySelector("summary").focus();
});

let unfolded = [];
addEventListener("beforeprint", () => {
  unfolded = [...document.querySelectorAll("main details:not([open], .screen-only)")];
  for (const fold of unfolded) fold.open = true;
});
addEventListener("afterprint", () => {
  for (const fold of unfolded) fold.open = false;
});
