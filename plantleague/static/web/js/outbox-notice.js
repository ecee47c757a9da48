// On every page: the matches that this phone holds, where something is not sent or needs its player.
import { button, h, unseen } from "./dom.js";
import { allDrafts, dropDraft, hasChanges, saveDraft, withoutChanges } from "./drafts.js";
import { advance, whenSeen } from "./outbox.js";
import { hasReceivedLog, isMine, isVoid, progressOf } from "./progress.js";

const outbox = document.getElementById("outbox");
const shown = () => allDrafts().filter((draft) => progressOf(draft).urgent);

function draftNotice(draft, drafts) {
  const { label, style, sentence } = progressOf(draft);
  const hasTwin = drafts.some((other) => other.match !== draft.match && other.title === draft.title);
  const title = hasTwin ? `${draft.title} (match ${draft.match})` : draft.title;
  const about = () => unseen(` ${title}`);
  const drop = () => confirm(`Throw away this phone's record of ${title}?`) && dropDraft(draft);
  const undoable = hasChanges(draft) && hasReceivedLog(draft) && !isVoid(draft);
  return h(
    `div.notice.${style === "rejected" ? "error" : "warning"}`,
    h(`span.state.${style}`, label),
    " ",
    h("b", title),
    `. ${sentence} `,
    isMine(draft) &&
      h(
        "div.actions",
        !draft.shutOut && h("a", { href: draft.links.score }, style === "rejected" ? "Mend it" : "Open it", about()),
        undoable
          ? button(".small", () => saveDraft(withoutChanges(draft)), "Drop the changes", about())
          : button(".small", drop, "Drop it", about()),
      ),
  );
}

/** With `data-folds`, several take one line, so that they do not push a game off the screen. */
function show() {
  const drafts = shown();
  const notices = drafts.map((draft) => draftNotice(draft, drafts));
  if (notices.length < 2 || !outbox.matches("[data-folds]")) return outbox.replaceChildren(...notices);
  const open = Boolean(outbox.querySelector("[open]"));
  const summary = h("summary", `${notices.length} recorded matches need a look`);
  outbox.replaceChildren(h("details", { open }, summary, notices));
}

if (outbox) {
  show();
  addEventListener("draft", show);
  addEventListener("storage", show);
  whenSeen(() => shown().filter(isMine).forEach(advance));
}
