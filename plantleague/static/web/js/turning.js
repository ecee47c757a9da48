// On the TV, a list that is too long for the screen turns its own pages.

const PAGE_MS = 8000;
let turns = 0;

setInterval(() => {
  turns += 1;
  for (const list of document.querySelectorAll("[data-turning]")) {
    const step = 0.85 * list.clientHeight;
    const pages = Math.ceil((list.scrollHeight - list.clientHeight) / step) + 1;
    list.scrollTo({ top: (turns % pages) * step, behavior: "smooth" });
  }
}, PAGE_MS);
