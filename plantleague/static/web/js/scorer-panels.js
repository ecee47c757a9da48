// What the scorekeeper shows around a game's own steps.
import { hasTable } from "./by-hand.js";
import { button, h, prompt } from "./dom.js";
import { dropDraft, hasChanges, loadDraft } from "./drafts.js";
import { hasReceivedLog, progressOf } from "./progress.js";

const seeTheMatch = ({ links }) => links.home && h("a.button.primary", { href: links.home }, "See the match");

export function bar(draft, undo, backToTable) {
  const { label, style } = progressOf(draft);
  const { clock } = draft.news;
  return h(
    "div.bar",
    backToTable ? button(".small", backToTable, "‹ Live table") : h("a", { href: draft.links.home ?? "/" }, "‹ Back"),
    h(`span.state.${style}`, label),
    clock && h("span.clock", { role: "timer", "data-ends": clock.ends, "data-left": clock.left }),
    h("button.small", { type: "button", disabled: !undo, onclick: () => undo(), "data-repeats": "undo" }, "Undo"),
  );
}

/** What to know before recording or sending. */
export function warnings(draft) {
  const { summary, offer } = draft.news;
  return [
    summary && h("p.notice.warning", summary),
    offer &&
      h(
        "p.notice.warning",
        { role: "alert" },
        offer,
        " ",
        draft.links.home && h("a", { href: `${draft.links.home}#wager` }, "See the offer"),
      ),
  ].filter(Boolean);
}

/** For a match that was begun live. `revealed` is the record that its table would give now. */
export function byHand(match, draft, revealed, howToFinish) {
  const isBehind = !draft.logId && JSON.stringify(draft.begunFrom) !== JSON.stringify(revealed);
  return [
    isBehind &&
      h(
        "p.notice.warning",
        "The live table has moved on since this record was begun. Start again to take it up from there.",
      ),
    h(
      "p.hint",
      `${howToFinish} Keep this page open while there is no wifi. The log counts once an opponent confirms it. `,
      !hasTable && h("a", { href: match.links.table }, "Back to the live table"),
    ),
  ];
}

function panel(draft, heading, ...actions) {
  return h(
    "section.panel",
    prompt(heading),
    h("p", h("b", draft.title)),
    h("p", progressOf(draft).sentence),
    h("div.actions", actions),
  );
}

export function sent(draft, reopen) {
  const signIn = `/sign-in/?next=${encodeURIComponent(draft.links.score)}`;
  return panel(
    draft,
    draft.state === "ready" ? "Saved on this phone" : progressOf(draft).label,
    draft.trouble === "signed-out" && h("a.button.primary", { href: signIn }, "Sign in"),
    draft.state !== "ready" && seeTheMatch(draft),
    button("", reopen, "Change it"),
  );
}

export function calledOff(draft) {
  return panel(
    draft,
    progressOf(draft).label,
    seeTheMatch(draft),
    loadDraft(draft.owner, draft.match) && button("", () => dropDraft(draft), "Drop what was recorded"),
  );
}

export function footer(match, draft, keepAsSent) {
  const fresh = draft.history.length === 0 && !draft.fault && !draft.logId;
  const drop = () => confirm("Throw away everything recorded for this match?") && dropDraft(draft);
  const canKeep = hasReceivedLog(draft) && (hasChanges(draft) || draft.state !== "editing");
  if (fresh && match.view) return null;
  return h(
    "div.actions.tools",
    fresh && draft.news.mayWager && h("a", { href: match.links.wager }, "Agree a wager first"),
    !(match.view || draft.news.logRequired) && h("a", { href: match.links.report }, "Report only the result"),
    canKeep && button(".small", keepAsSent, "Keep the log as it was sent"),
    !fresh && button(".small", drop, "Start again"),
  );
}

export function others(owner, matches) {
  return (
    matches.length > 0 &&
    h(
      "section.panel",
      h("h2", "Your other matches"),
      h(
        "ul.rows",
        matches.map((each) => {
          const draft = loadDraft(owner, each.id);
          const { label, style } = draft ? progressOf(draft) : {};
          return h(
            "li",
            h("a.grow", { href: `#${each.id}` }, each.news.title),
            draft && h(`span.state.${style}`, label),
          );
        }),
      ),
    )
  );
}
