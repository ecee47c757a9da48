// The pad's record of the final gardens, and how it becomes a log and back.
import { scoreGarden } from "./rules.js";

const emptyGarden = () => ({ plants: [], hand: 0, bonus_weather: 0 });
const spelling = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
/** Only a live table, or a log from elsewhere, can bring any. */
const concessionsOf = ({ conceded }) => (conceded?.length ? { conceded } : {});

export const start = (match) => ({ gardens: match.players.map(emptyGarden), seat: 0, adding: null });

export function toLog(cards, data, { players }) {
  const gardens = Object.fromEntries(players.map((player, seat) => [player, data.gardens[seat]]));
  const ended = data.gardens.some((garden) => scoreGarden(cards, garden).endsGame);
  return { game: "plantopia", version: 1, players, gardens, ...concessionsOf(data), ...(!ended && { ending: { reason: "time" } }) };
}

/** A log of moves has no gardens to start from, and a plant that the edition lacks is left to be entered again. */
export function fromLog(cards, log, match) {
  const ids = new Map([...cards.values()].flatMap((card) => [card.id, card.name].map((text) => [spelling(text), card.id])));
  const gardens = match.players.map((player) => {
    const garden = { ...emptyGarden(), ...log.gardens?.[player] };
    const plants = garden.plants.map(({ card, level }) => ({ card: ids.get(spelling(card)), level }));
    return { ...garden, plants: plants.filter(({ card }) => card) };
  });
  return { ...start(match), gardens, ...concessionsOf(log) };
}

/** The gardens as a live table last showed them to everyone, since any player may be looking at the phone. */
export function fromTable(view, match) {
  const gardens = match.players.map((player) => {
    const { plants, hand, bonus } = view.gardens[player];
    return { plants: plants.map(({ card, level }) => ({ card, level })), hand, bonus_weather: bonus.length };
  });
  return { ...start(match), gardens, ...concessionsOf(view) };
}

export function reopen(data, fault, { players }) {
  const player = fault.path.split("/")[2]?.replaceAll("~1", "/").replaceAll("~0", "~");
  data.seat = Math.max(0, players.indexOf(player));
}
