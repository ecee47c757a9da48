// The frame around each game's scorekeeper: saving at every tap, undo, sending, and going on to the next match.
//
// A game gives `start(match)`, `view(session)`, `toLog(session)`, `fromLog(log, match)` and `reopen(data, fault, match)`.
// Its own record of the match is `data`, which it changes only inside `session.change`.
import { button, h, prompt } from "./dom.js";
import { dropDraft, loadDraft, saveDraft, storageWorks } from "./drafts.js";
import { CALLED_OFF, flush, noteHeld, progressOf } from "./outbox.js";

const UNDO_STEPS = 80;
const setup = JSON.parse(document.getElementById("setup").textContent);
const root = document.getElementById("scorer");

export const editionCards = setup.cards;

for (const each of setup.matches) {
  each.players = each.terms.players;
  each.names = new Map(each.names);
}

export function keepScore(game) {
  const match = () => setup.matches.find((each) => `#${each.id}` === location.hash) ?? setup.matches[0];
  const blank = () => {
    const { id, title, links, status } = match();
    return { owner: setup.owner, match: id, title, links, state: "editing", matchStatus: status, data: game.start(match()), history: [] };
  };
  const draft = () => loadDraft(setup.owner, match().id) ?? blank();

  function change(edit) {
    const before = draft();
    const data = structuredClone(before.data);
    edit(data);
    saveDraft({ ...before, state: "editing", data, history: [...before.history, before.data].slice(-UNDO_STEPS) });
  }

  function undo() {
    const before = draft();
    saveDraft({ ...before, state: "editing", data: before.history.at(-1), history: before.history.slice(0, -1) });
  }

  function send() {
    const before = draft();
    const playedAt = before.playedAt ?? new Date().toISOString();
    const log = { ...game.toLog(session()), played_at: playedAt };
    saveDraft({ ...before, state: "ready", log, playedAt, resend: Boolean(before.fault), fault: null, trouble: null });
    flush();
  }

  const session = () => ({ match: match(), data: draft().data, change, send, announce });

  function draw() {
    const now = draft();
    // The page and the draft can each be the first to learn that the match is void.
    if (now.matchStatus === "void") match().status = "void";
    else if (match().status === "void") return saveDraft({ ...now, ...CALLED_OFF });
    if (now.state === "rejected" && !now.reopened) {
      const data = structuredClone(now.data);
      game.reopen(data, now.fault, match());
      return saveDraft({ ...now, data, reopened: true });
    }
    if (now.reopened && now.state !== "rejected") return saveDraft({ ...now, reopened: false });
    const isVoid = match().status === "void";
    const editing = !isVoid && ["editing", "rejected"].includes(now.state);
    const focused = document.activeElement?.dataset.keep;
    root.replaceChildren(h("div",
      h("h1.unseen", match().title),
      bar(now, editing && now.history.length > 0 && undo),
      !storageWorks() && h("p.notice.error", "This browser will not save. Keep this page open until the match is sent."),
      editing && now.fault && h("p.notice.error", { role: "alert" }, now.fault.message),
      editing && match().status === "settled" && h("p.notice.warning", "This match is already settled."),
      editing ? game.view(session()) : isVoid ? calledOff(now) : sent(now, () => change(() => {})),
      editing && footer(match(), now),
      !editing && others(match()),
    ));
    const kept = focused && [...root.querySelectorAll("[data-keep]")].find((each) => each.dataset.keep === focused);
    if (!kept) scrollTo(0, 0);
    (kept || root.querySelector("[data-prompt]"))?.focus({ preventScroll: true });
  }

  // A log that was refused after being sent from somewhere else is mended here too.
  const { rejected } = setup;
  if (rejected && match() === setup.matches[0] && noteHeld(blank(), rejected.id) && !loadDraft(setup.owner, match().id)) {
    saveDraft({ ...blank(), data: game.fromLog(rejected.log, match()), state: "rejected", fault: rejected.fault });
  }
  for (const name of ["draft", "storage", "hashchange"]) addEventListener(name, draw);
  draw();
}

function announce(text) {
  const announcer = document.getElementById("announcer");
  if (announcer.textContent !== text) announcer.textContent = text;
}

function bar(draft, undo) {
  const [label, style] = progressOf(draft);
  return h("div.bar",
    h("a", { href: draft.links.home ?? "/" }, "‹ Back"),
    h(`span.state.${style}`, label),
    h("button.small", { type: "button", disabled: !undo, onclick: () => undo() }, "Undo"));
}

function sent(draft, reopen) {
  const [label, , sentence] = progressOf(draft);
  const signIn = `/sign-in/?next=${encodeURIComponent(draft.links.score)}`;
  return h("section.panel",
    prompt(draft.state === "ready" ? "Saved on this phone" : label),
    h("p", h("b", draft.title)),
    h("p", sentence),
    h("div.actions",
      draft.trouble === "signed-out" && h("a.button.primary", { href: signIn }, "Sign in"),
      draft.state !== "ready" && draft.links.home && h("a.button.primary", { href: draft.links.home }, "See the match"),
      button("", reopen, "Change it")));
}

function calledOff(draft) {
  const [label, , sentence] = progressOf(draft);
  return h("section.panel",
    prompt(label),
    h("p", h("b", draft.title)),
    h("p", sentence),
    h("div.actions",
      draft.links.home && h("a.button.primary", { href: draft.links.home }, "See the match"),
      loadDraft(draft.owner, draft.match) && button("", () => dropDraft(draft), "Drop what was recorded")));
}

function footer(match, draft) {
  const fresh = draft.history.length === 0 && !draft.fault;
  const drop = () => confirm("Throw away everything recorded for this match?") && dropDraft(draft);
  return h("div.actions.tools",
    fresh && match.links.wager && h("a", { href: match.links.wager }, "Agree a wager first"),
    h("a", { href: match.links.report }, "Report only the result"),
    !fresh && button(".small", drop, "Start again"));
}

function others(match) {
  const rest = setup.matches.filter((each) => each !== match);
  return rest.length > 0 && h("section.panel",
    h("h2", "Your other matches"),
    h("ul.rows", rest.map((each) => {
      const draft = loadDraft(setup.owner, each.id);
      const [label, style] = draft ? progressOf(draft) : [];
      return h("li", h("a.grow", { href: `#${each.id}` }, each.title), draft && h(`span.state.${style}`, label));
    })));
}
