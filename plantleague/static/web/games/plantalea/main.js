// The Plantalea scorekeeper.
import { button, capital, counted, h, unseen } from "../../js/dom.js";
import { editionCards, keepScore } from "../../js/scorer.js";
import { fromTable } from "./from-table.js";
import { lineupInUse, lineupOffer } from "./lineup-offer.js";
import { QUESTIONS } from "./questions.js";
import { fromLog, nextQuestion, reopen, start, toLog } from "./record.js";
import { tableSaid } from "./reveals.js";
import { finalScores, isRevealed } from "./rules.js";
import { nameOf, placeName } from "./session.js";

const cards = new Map(editionCards.map((card) => [card.number, card]));

function board(session, { series, result }) {
  const side = (seat) => h("div", h("b", nameOf(session, seat)), h("small", `${counted(series.wins[seat], "round")} won`));
  const points = result?.points ?? series.finished.at(-1)?.points ?? [0, 0];
  const round = series.finished.length + (result ? 1 : 0);
  session.announce(`${nameOf(session, 0)} ${points[0]}, ${nameOf(session, 1)} ${points[1]}`);
  return h("div.board", side(0), h("div.points", points.join(" – "), h("small", `Round ${Math.max(round, 1)}`)), side(1));
}

function soFar(session, series) {
  const rows = session.data.rounds.slice(0, series.finished.length + !series.decided).flatMap((each, round) =>
    ["matchups", "sudden"].flatMap((list) => each[list].map((matchup, index) => {
      const place = { round, list, index };
      if (!isRevealed(matchup)) return null;
      const values = finalScores(session.cards, matchup)?.join(" to ") ?? "values missing";
      const scores = [values, tableSaid(session, matchup)].filter(Boolean).join(". ");
      const change = () => session.change((data) => (data.detour = { ask: "edit", place }));
      return h("li",
        h("span.grow", `${capital(matchup.category)}: ${scores}`, h("small", `${placeName(place)}: ${matchup.plants.join(" v ")}`)),
        button(".small", change, "Change", unseen(` ${placeName(place)}`)));
    }))).filter(Boolean);
  return rows.length > 0 && h("details", h("summary", "Matchups so far"), h("ul.rows", rows));
}

function endings(session, series) {
  const end = (ending) => () => session.change((data) => (data.ending = ending));
  const { logRequired, players, me } = session.match;
  const onlyMine = logRequired && series.finished.length === 0;
  const hint = onlyMine
    ? "This match needs a log, so until a round is finished you can only concede it yourself."
    : "A round that is not finished is left out.";
  return h("details", h("summary", "End the match early"),
    h("p.hint", hint),
    h("div.actions",
      !onlyMine && button(".small", end({ reason: "time" }), "Time was called"),
      [0, 1].filter((seat) => !onlyMine || players[seat] === me).map((seat) => button(".small", end({ reason: "concession", seat }), `${nameOf(session, seat)} concedes`))));
}

function view(given) {
  const session = { ...given, cards };
  const next = nextQuestion(session.cards, session.data, session.match);
  const { detour } = session.data;
  const question = detour ?? next;
  const asked = QUESTIONS[question.ask](session, question);
  const offer = !detour && lineupOffer(session, next);
  return [
    board(session, next),
    // The easy game starts at the grid of Plants, under which the offer would be out of sight.
    session.match.terms.mode === "easy" ? [offer, asked] : [asked, offer],
    !detour && lineupInUse(session, next),
    !detour && soFar(session, next.series),
    !detour && next.ask !== "send" && endings(session, next.series),
  ];
}

keepScore({
  start,
  view,
  fromLog,
  fromTable,
  howToFinish: "Finish on one phone, with the cards in the order that they were sealed in.",
  reopen,
  recorded: ({ rounds, ending }) => [rounds, ending],
  toLog: ({ data, match }) => toLog(cards, data, match),
});
