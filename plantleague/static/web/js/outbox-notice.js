// On every page: the matches that this phone holds and the server has not accepted.
import { button, h, unseen } from "./dom.js";
import { allDrafts, dropDraft } from "./drafts.js";
import { isMine, progressOf } from "./outbox.js";

function draftNotice(draft) {
  const [label, style, sentence] = progressOf(draft);
  const drop = () => confirm(`Throw away this phone's record of ${draft.title}?`) && dropDraft(draft);
  return h(`div.notice.${draft.state === "rejected" ? "error" : "warning"}`,
    h(`span.state.${style}`, label), " ", h("b", draft.title), `. ${sentence} `,
    isMine(draft) && h("div.actions",
      h("a", { href: draft.links.score }, draft.state === "rejected" ? "Mend it" : "Open it", unseen(` ${draft.title}`)),
      button(".small", drop, "Drop it", unseen(` ${draft.title}`))));
}

function show() {
  const held = allDrafts().filter((draft) => ["editing", "ready", "rejected"].includes(draft.state));
  document.getElementById("outbox")?.replaceChildren(...held.map(draftNotice));
}

show();
addEventListener("draft", show);
addEventListener("storage", show);
