// Puts each game's cards and results into words. Any field of an incomplete result may be missing.

const BULLS = { 0: "No Bull", 10: "Bull Bull", 11: "Five Faces" };
const SEATS = { B: "Banker", P1: "Player 1", P2: "Player 2", P3: "Player 3" };

// A hand is {name, cards, score, isWinner}. `short` is for the row of recent results, and `side` picks its colour.
const GAMES = {
  baccarat(dealt, { cards = dealt, player, banker, winner }) {
    const hand = (side, name, score) => ({ name, score, cards: held(cards, side), isWinner: winner === side });
    return duel(hand("P", "Player", player), hand("B", "Banker", banker), winner);
  },

  dragon_tiger(dealt, { cards = dealt, winner }) {
    const hand = (side, name) => ({ name, cards: held(cards, side), isWinner: winner === side });
    return duel(hand("D", "Dragon"), hand("T", "Tiger"), winner, ({ cards }) => cards[0]?.slice(0, -1));
  },

  niu_niu(dealt, { hands = {}, ranks = {}, winners = {} }) {
    const isDecided = Object.keys(winners).length === 3;
    const won = Object.keys(winners).filter((seat) => winners[seat] === "P").sort();
    const players = `Player${won.length > 1 ? "s" : ""} ${new Intl.ListFormat("en-GB").format(won.map((s) => s[1]))}`;
    const verdict = won.length
      ? { text: `${players} beat${won.length > 1 ? "" : "s"} Banker`, short: players, side: "blue" }
      : { text: "Banker beats all three", short: "Banker", side: "red" };
    return {
      ...(isDecided && verdict),
      hands: Object.entries(SEATS).map(([seat, name]) => ({
        name,
        cards: hands[seat] ?? held(dealt, `${seat}.`),
        score: seat in ranks ? (BULLS[ranks[seat]] ?? `Bull ${ranks[seat]}`) : undefined,
        isWinner: seat === "B" ? isDecided && !won.length : won.includes(seat),
      })),
    };
  },
};

// A settled round is drawn from its result, since `cards` stays as it was dealt even after a correction.
export function describe(game, round) {
  const dealt = round?.cards ?? {};
  const result = round?.state === "settled" ? round.result : {};
  const described = GAMES[game]?.(dealt, result) ?? { hands: [{ name: "Cards", cards: held(dealt, "") }] };
  if (round?.state === "voided") return { ...described, text: "Void, stakes are returned", short: "Void" };
  if (isHeld(round)) return { ...described, text: "The result is being checked" };
  if (round?.state === "settled") return { text: "Settled", short: "Settled", ...described };
  return described;
}

export function isHeld(round) {
  return ["held", "abnormal"].includes(round?.state);
}

export function zoneName(zone) {
  const words = zone.replace(/^p(\d)/, "player $1").replaceAll("_", " ");
  return words[0].toUpperCase() + words.slice(1);
}

function duel(blue, red, winner, scoreOf = (hand) => hand.score) {
  const hands = [blue, red];
  if (!winner) return { hands };
  const [first, second] = red.isWinner ? [red, blue] : hands;
  const [high, low] = [scoreOf(first), scoreOf(second)];
  const hasScores = high !== undefined && low !== undefined;
  const [name, side] = first.isWinner ? [first.name, first === red ? "red" : "blue"] : ["Tie", "green"];
  const text = (first.isWinner ? `${name} wins` : name) + (hasScores ? `, ${high} to ${low}` : "");
  return { hands, side, text, short: hasScores ? `${name} ${high}` : name };
}

function held(cards, prefix) {
  return Object.keys(cards).filter((position) => position.startsWith(prefix)).sort().map((position) => cards[position]);
}
