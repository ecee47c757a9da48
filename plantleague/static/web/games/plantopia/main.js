// The Plantopia score pad.
import { art, button, capital, h, prompt, unseen } from "../../js/dom.js";
import { editionCards, keepScore } from "../../js/scorer.js";
import { fromLog, fromTable, reopen, start, toLog } from "./record.js";
import { PLANTERS, TOP_LEVEL, placesOf, scoreGarden } from "./rules.js";

const cards = new Map(editionCards.map((card) => [card.id, card]));
const nameOf = ({ match }, seat) => match.names.get(match.players[seat]);
const set = (session, values) => () => session.change((data) => Object.assign(data, values));
const inGarden = (session, edit) => () => session.change((data) => edit(data.gardens[data.seat], data));

function stepper(what, value, most, step) {
  const known = (name) => ({ "aria-label": name, "data-keep": name, "data-repeats": name });
  const side = (sign, word, change, disabled) =>
    h("button", { type: "button", onclick: step(change), disabled, ...known(`${word} ${what}`) }, sign);
  return h("div.stepper", side("−", "Less", -1, value <= 0), h("b", `${value}`), side("+", "More", 1, value >= most));
}

function tabs(session, scored) {
  return h("div.tabs", scored.map(({ score }, seat) =>
    h("button", { type: "button", "aria-pressed": `${seat === session.data.seat}`, onclick: set(session, { seat, adding: null }) },
      h("span", nameOf(session, seat)), h("b", `${score}`))));
}

function garden(session, { points }) {
  const { seat, gardens } = session.data;
  const own = gardens[seat];
  const count = (key, what, most) => h("li", h("span.grow", what),
    stepper(what, own[key], most, (change) => inGarden(session, (changed) => (changed[key] += change))));
  const last = seat === gardens.length - 1;
  return [
    prompt(`${nameOf(session, seat)}'s garden`),
    own.plants.filter(({ level }) => level < TOP_LEVEL).length > PLANTERS &&
      h("p.notice.warning", `Only ${PLANTERS} plants can be below level ${TOP_LEVEL}.`),
    h("ul.rows", own.plants.map(({ card, level }, index) => {
      const { name, family } = cards.get(card);
      return h("li", art(family), h("span.grow", name, h("small", `${points[index]} point${points[index] === 1 ? "" : "s"} at level ${level}`)),
        stepper(`level for plant ${index + 1}`, level, TOP_LEVEL, (change) => inGarden(session, (changed) => (changed.plants[index].level += change))),
        button(".small", inGarden(session, (changed) => changed.plants.splice(index, 1)), "×", unseen(` Remove ${name}`)));
    })),
    h("div.choices", button(".primary", set(session, { adding: {} }), "Add a plant")),
    h("ul.rows", count("hand", "Plant cards in hand", 102), count("bonus_weather", "Bonus Weather cards", 9)),
    h("div.choices", button("", set(session, { seat: last ? null : seat + 1 }), last ? "See the result" : `Next: ${nameOf(session, seat + 1)}`)),
  ];
}

function whichPlant(session) {
  const planted = session.data.gardens.flatMap((each) => each.plants.map((plant) => plant.card));
  const offer = (card) => {
    const choice = button(card.stage === "baby" ? "" : ".on", set(session, { adding: { card: card.id } }), card.name);
    choice.disabled = planted.filter((id) => id === card.id).length >= card.copies;
    return choice;
  };
  const families = [...new Set(editionCards.map((card) => card.family))];
  return [
    prompt("Which plant?"),
    families.map((family) => [h("h3", capital(family)), h("div.choices.cards", editionCards.filter((card) => card.family === family).map(offer))]),
    button("", set(session, { adding: null }), "Cancel"),
  ];
}

function whichLevel(session) {
  const { card } = session.data.adding;
  const add = (level) => inGarden(session, (changed, data) => {
    changed.plants.push({ card, level });
    data.adding = null;
  });
  return [prompt(`${cards.get(card).name}: which level?`), h("div.choices", [0, 1, 2, 3].map((level) => button(".primary", add(level), `Level ${level}`)))];
}

/** As the server will describe it, which cannot be asked while the wifi is down. */
function verdict(winners, scored) {
  if (winners.length > 1) return `${winners.slice(0, -1).join(", ")} and ${winners.at(-1)} share first place`;
  const best = Math.max(...scored.map(({ score }) => score));
  return `${winners[0]} wins${scored.filter(({ score }) => score === best).length > 1 ? " the tie-break" : ""}`;
}

function result(session, scored) {
  const conceded = (session.data.conceded ?? []).map((player) => session.match.players.indexOf(player));
  const places = placesOf(scored, conceded);
  const playing = scored.filter((_, seat) => !conceded.includes(seat));
  const order = [...scored.keys()].sort((one, other) => places[one] - places[other]);
  const winners = order.filter((seat) => places[seat] === 1).map((seat) => nameOf(session, seat));
  const tied = new Set(playing.map(({ score }) => score)).size < playing.length;
  const cell = (value) => h("td.figure", `${value}`);
  return [
    prompt(verdict(winners, playing)),
    h("table",
      h("thead", h("tr", h("th", "Player"), ["Points", "Treevolved", "In hand"].map((title) => h("th.figure", title)))),
      h("tbody", order.map((seat) => h("tr",
        h("th", { scope: "row" }, `${places[seat]}. ${nameOf(session, seat)}${conceded.includes(seat) ? " (conceded)" : ""}`),
        cell(scored[seat].score), cell(scored[seat].treevolved), cell(scored[seat].inHand))))),
    tied && h("p.hint", "Equal points go to more Treevolved plants, and then to more cards in hand, Weather cards included."),
    !scored.some((each) => each.endsGame) && h("p.notice.warning", "No garden has four Treevolved plants, so this goes in as ended by time."),
    session.warnings,
    h("div.choices", button(".primary", session.send, "Send the gardens")),
  ];
}

function view(session) {
  const { gardens, seat, adding } = session.data;
  const scored = gardens.map((each) => scoreGarden(cards, each));
  session.announce(scored.map(({ score }, each) => `${nameOf(session, each)} ${score}`).join(", "));
  const step = seat === null ? result(session, scored) : !adding ? garden(session, scored[seat]) : adding.card ? whichLevel(session) : whichPlant(session);
  return [tabs(session, scored), step];
}

keepScore({
  start,
  view,
  reopen,
  fromTable,
  howToFinish: "These are the gardens as the table last showed them. The deck stays with the server, so with no wifi the game ends here.",
  recorded: (data) => data.gardens,
  toLog: ({ data, match }) => toLog(cards, data, match),
  fromLog: (log, match) => fromLog(cards, log, match),
});
