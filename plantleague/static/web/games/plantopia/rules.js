// Plantopia's final scoring, for the pad. Only the server's check decides.

export const TOP_LEVEL = 3;
export const PLANTERS = 5;
export const TREEVOLVED_TO_END = 4;
const CHARACTER_WEATHER_CARDS = 3;

const kindOf = (card) => `${card.stage}_${card.family}`;
const weightOf = (card) => card.at_scoring.find((effect) => effect.op === "counts_as")?.count ?? 1;
const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);

/** A garden is {plants: [{card, level}], hand, bonus_weather}. */
export function scoreGarden(cards, garden) {
  const plants = garden.plants.map(({ card, level }) => ({ card: cards.get(card), level }));
  const inHand = garden.hand + garden.bonus_weather + CHARACTER_WEATHER_CARDS;
  const counts = {
    plant_of_kind: ({ kinds }) => sum(plants.filter(({ card }) => kinds.includes(kindOf(card))).map(({ card }) => weightOf(card))),
    distinct_kind: () => new Set(plants.map(({ card }) => kindOf(card))).size,
    level_3_plant: () => plants.filter(({ level }) => level === TOP_LEVEL).length,
    hand_card: () => inHand,
  };
  const bonus = (effect) => {
    if (effect.op === "score_per") return effect.points * Math.floor(counts[effect.what](effect) / (effect.divisor ?? 1));
    return effect.op === "score_flat" ? effect.points : 0;
  };
  const points = plants.map(({ card, level }) => level * card.points_per_level + sum(card.at_scoring.map(bonus)));
  const treevolved = plants.filter(({ card }) => card.stage === "treevolved");
  return {
    points,
    score: sum(points),
    treevolved: sum(treevolved.map(({ card }) => weightOf(card))),
    inHand,
    endsGame: treevolved.length >= TREEVOLVED_TO_END,
  };
}

/** Points, then Treevolved plants, then cards in hand. Players who are still level share a place.
 *  The seats that `conceded` come last, the earliest lowest. */
export function placesOf(scored, conceded = []) {
  const beats = (one, other) => (one.score - other.score || one.treevolved - other.treevolved || one.inHand - other.inHand) > 0;
  const playing = scored.filter((_, seat) => !conceded.includes(seat));
  return scored.map((own, seat) =>
    conceded.includes(seat) ? scored.length - conceded.indexOf(seat) : 1 + playing.filter((other) => beats(other, own)).length);
}
