// The frame around each game's scorekeeper: saving at every tap, undo, sending, and going on to the next match.
//
// A game gives `start(match)`, `view(session)`, `toLog(session)`, `fromLog(log, match)`, `reopen(data, fault, match)`
// and `recorded(data)`, which leaves out where on the pad its player is. Its own record of the match is `data`, which
// it changes only inside `session.change`. It puts `session.warnings` above its button for sending.
// A game that is played live also gives `fromTable(view, match)` and `howToFinish`, for finishing by hand.
import { backToTable, hasTable } from "./by-hand.js";
import { showClocks } from "./clock.js";
import { h } from "./dom.js";
import { loadDraft, saveDraft, storageWorks, withoutChanges } from "./drafts.js";
import { guardAgainstDoubleTaps } from "./one-tap.js";
import { advance, ask, flush, heard, noteHeld, whenSeen } from "./outbox.js";
import { hasReceivedLog, isVoid, progressOf } from "./progress.js";
import { bar, byHand, calledOff, footer, others, sent, warnings } from "./scorer-panels.js";
import { placeAfterTap, placeOnStep } from "./scorer-place.js";

const UNDO_STEPS = 80;
const LOOK_EVERY_MS = 10_000;
const setup = JSON.parse(document.getElementById("setup").textContent);
const root = document.getElementById("scorer");

export const editionCards = setup.cards;

for (const each of setup.matches) {
  each.players = each.terms.players;
  each.names = new Map(each.names);
}

export function keepScore(game) {
  const match = () => setup.matches.find((each) => `#${each.id}` === location.hash) ?? setup.matches[0];
  const revealed = () => match().view && game.fromTable(match().view, match());
  const blank = () => {
    const { id, links, news } = match();
    const begunFrom = revealed();
    const data = begunFrom ?? game.start(match());
    const empty = { owner: setup.owner, match: id, links, state: "editing", data, begunFrom, history: [] };
    return { ...empty, ...heard(empty, news) };
  };
  const stored = () => loadDraft(setup.owner, match().id);
  const draft = () => {
    const now = stored() ?? blank();
    const { news, view } = match();
    // A table's page may have been loaded before play began, when wagering was still open.
    const wagering = view && { wagers: view.wagers, mayWager: false, offer: "" };
    return { ...now, news: { ...news, ...now.news, ...wagering } };
  };
  // The matches whose sent log is open to be changed. Nothing is stored until something in it does change.
  const opened = new Set();
  // Notices take the room that a step needs, so they stand above it only until the first tap.
  const tapped = new Set();
  let nextLook;
  let drawnStep;

  /** A record that is once more what the server has needs no sending. */
  function record(before, data, history) {
    tapped.add(before.match);
    lookLater();
    const asSent = before.state === "editing" ? before.asSent : hasReceivedLog(before) ? before.data : null;
    const changed = { ...before, state: "editing", asSent, data, history };
    const same = asSent && JSON.stringify(game.recorded(asSent)) === JSON.stringify(game.recorded(data));
    if (same && hasReceivedLog(before)) {
      opened.add(before.match);
      saveDraft({ ...withoutChanges(changed), data, history });
    } else saveDraft(changed);
  }

  function change(edit) {
    const before = draft();
    const data = structuredClone(before.data);
    edit(data);
    record(before, data, [...before.history, before.data].slice(-UNDO_STEPS));
  }

  function undo() {
    const before = draft();
    record(before, before.history.at(-1), before.history.slice(0, -1));
  }

  function send() {
    const before = draft();
    const playedAt = before.playedAt ?? new Date().toISOString();
    const log = { ...game.toLog({ match: match(), data: before.data }), played_at: playedAt };
    const sending = { log, playedAt, resend: Boolean(before.fault), warnedOfOffer: Boolean(before.news.offer) };
    opened.delete(before.match);
    tapped.delete(before.match);
    saveDraft({ ...before, ...sending, state: "ready", asSent: null, fault: null, trouble: null });
    flush();
  }

  function reopen() {
    const before = draft();
    if (before.state === "ready") return saveDraft({ ...before, state: "editing" });
    opened.add(before.match);
    if (before.fault?.path) change((data) => game.reopen(data, before.fault, match()));
    tapped.delete(before.match);
    draw();
  }

  function keepAsSent() {
    opened.delete(match().id);
    saveDraft(withoutChanges(draft()));
  }

  function steps(now) {
    const terms = { ...match().terms, wagers: now.news.wagers };
    const session = {
      match: { ...match(), terms, logRequired: now.news.logRequired },
      data: now.data,
      change,
      send,
      announce,
    };
    const fault = (role) => now.fault && h("p.notice.error", { role }, now.fault.message);
    const finishing = match().view && byHand(match(), now, revealed(), game.howToFinish);
    const tools = [finishing, footer(match(), now, keepAsSent)];
    return tapped.has(now.match)
      ? [game.view({ ...session, warnings: warnings(now) }), fault(null), tools]
      : [fault("alert"), warnings(now), game.view({ ...session, warnings: [] }), tools];
  }

  function draw() {
    if (root.hidden) return;
    const now = draft();
    const mending = progressOf(now).style === "rejected";
    if (mending && !now.reopened) {
      const data = structuredClone(now.data);
      game.reopen(data, now.fault, match());
      return saveDraft({ ...now, data, reopened: true });
    }
    if (now.reopened && now.state !== "rejected") return saveDraft({ ...now, reopened: false });
    const editing = !isVoid(now) && (now.state === "editing" || mending || opened.has(now.match));
    const step = JSON.stringify([now.match, now.state, editing, now.data]);
    const restorePlace = step === drawnStep ? placeOnStep(root) : placeAfterTap(root);
    drawnStep = step;
    root.replaceChildren(
      h(
        "div",
        h("h1.unseen", now.title),
        bar(now, editing && now.history.length > 0 && undo, hasTable && backToTable),
        !storageWorks() &&
          h("p.notice.error", "This browser will not save. Keep this page open until the match is sent."),
        editing ? steps(now) : isVoid(now) ? calledOff(now) : sent(now, reopen),
        !editing &&
          others(
            setup.owner,
            setup.matches.filter((each) => each !== match()),
          ),
      ),
    );
    showClocks();
    restorePlace();
  }

  /** Every tap puts it off, so that news does not move a step from under a thumb. */
  function lookLater() {
    clearTimeout(nextLook);
    nextLook = setTimeout(() => document.hidden || look(), LOOK_EVERY_MS);
  }

  async function look() {
    if (root.hidden) return;
    const shown = match();
    lookLater();
    if (stored()) return advance(stored());
    const { news } = await ask(blank());
    const known = ([key, value]) => JSON.stringify(value) === JSON.stringify(shown.news[key]);
    if (!news || Object.entries(news).every(known)) return;
    shown.news = news;
    draw();
  }

  for (const each of setup.matches) {
    const before = loadDraft(setup.owner, each.id);
    if (before) saveDraft({ ...before, ...heard(before, each.news) });
  }
  // A log that was refused or held after being sent from somewhere else is mended here too.
  const { toMend } = setup;
  if (toMend && match() === setup.matches[0] && noteHeld(blank(), toMend.id) && !stored()) {
    const fetched = { ...blank(), data: game.fromLog(toMend.log, match()), state: "pending", logId: toMend.id };
    saveDraft({ ...fetched, log: toMend.log, ...heard(fetched, match().news) });
  }
  for (const name of ["draft", "storage", "hashchange"]) addEventListener(name, draw);
  addEventListener("hashchange", look);
  addEventListener("by-hand", ({ detail }) => {
    match().view = detail;
    draw();
    look();
  });
  guardAgainstDoubleTaps(root);
  draw();
  whenSeen(look);
}

function announce(text) {
  const announcer = document.getElementById("scorer-announcer");
  if (announcer.textContent !== text) announcer.textContent = text;
}
