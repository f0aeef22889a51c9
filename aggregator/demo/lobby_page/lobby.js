// Draws the lobby. The demo's key also reads `transactions`, which has every player's. A real casino keeps that
// channel on its back end, and tells each browser only about its own player.

import { follow } from "./stream.js";

const HANDS = {
  baccarat: { P: "Player", B: "Banker" },
  dragon_tiger: { D: "Dragon", T: "Tiger" },
  niu_niu: { B: "Banker", P1: "Player 1", P2: "Player 2", P3: "Player 3" },
};
const SUITS = { S: "♠", H: "♥", D: "♦", C: "♣" };
const PHASES = { closed: "Dealing", held: "Checking", abnormal: "Checking", settled: "Paid", voided: "Void" };
const RESULTS_SHOWN = 12;
const ROUNDS_KEPT = 1000;

const visitor = await post("visitors", {});
const own = new Map();
const panels = new Map();
let isLive = false;

const state = follow(visitor.stream, {
  onChange: draw,
  onStatus(status) {
    isLive = status === "Live";
    byId("status").textContent = status;
    byId("status").className = isLive ? "live" : "";
    draw();
  },
  // A snapshot has only the unfinished transactions, so any that ended while we were away must be read.
  async onReload() {
    const before = new Map(own);
    const { results } = await (await fetch(`visitors/${visitor.player}/transactions`)).json();
    for (const row of results) {
      if (own.get(row.transaction_id) === before.get(row.transaction_id)) own.set(row.transaction_id, row);
    }
    draw();
  },
});
setInterval(drawClocks, 200);

function draw() {
  for (const row of state.transactions.values()) if (row.player === visitor.player) own.set(row.id, row);
  state.transactions.clear();
  for (const id of [...state.rounds.keys()].slice(0, -ROUNDS_KEPT)) state.rounds.delete(id);

  for (const [id, panel] of panels) {
    if (state.tables.has(id)) continue;
    panel.remove();
    panels.delete(id);
  }
  state.tables.forEach(drawTable);
  drawClocks();
  drawAccount();
}

function drawTable(table) {
  if (!panels.has(table.id)) {
    panels.set(table.id, byId("tables").appendChild(byId("table").content.firstElementChild.cloneNode(true)));
  }
  const part = (name) => panels.get(table.id).querySelector(`.${name}`);
  const cards = Object.entries(currentRound(table)?.cards ?? {}).sort();
  const ended = [...state.rounds.values()].filter(
    (round) => round.table === table.id && ["settled", "voided"].includes(round.state),
  );

  panels.get(table.id).dataset.game = table.game;
  part("name").textContent = table.name;
  part("hands").replaceChildren(
    ...Object.entries(HANDS[table.game]).map(([start, name]) => {
      const held = cards.filter(([position]) => position.startsWith(start));
      return element("div", "hand", element("small", "", name), ...held.map(([, card]) => drawCard(card)));
    }),
  );
  part("results").replaceChildren(...ended.slice(-RESULTS_SHOWN).reverse().map(drawResult));

  // The buttons are kept, or a click could fall between the old one and its replacement.
  for (const odds of state.odds.values()) {
    if (odds.table !== table.id) continue;
    let button = [...part("zones").children].find((button) => button.value === odds.zone);
    if (!button) {
      button = part("zones").appendChild(element("button", "", odds.zone.replaceAll("_", " "), element("b")));
      button.value = odds.zone;
      button.onclick = () => bet(table.id, odds.zone, part("answer"));
    }
    button.lastChild.textContent = odds.debit === "1" ? `×${odds.odds}` : `×${odds.odds} for ${odds.debit} stakes`;
    button.disabled = !(isLive && odds.open);
  }
}

function drawCard(card) {
  const [rank, suit] = [card.slice(0, -1), card.at(-1)];
  return element("span", "HD".includes(suit) ? "card red" : "card", (rank === "T" ? "10" : rank) + SUITS[suit]);
}

function drawResult({ state, result, round_key }) {
  const duels = Object.entries(result?.winners ?? {}).map(([seat, side]) => `${seat} ${side === "P" ? "won" : "lost"}`);
  const winner = state === "voided" ? "–" : (result.winner ?? (Object.values(result.winners ?? {}).join("") || "?"));
  const item = element("li", "", winner);
  [item.dataset.winner, item.title] = [winner, [`Round ${round_key}: ${state}`, ...duels].join(", ")];
  return item;
}

function drawClocks() {
  for (const [id, panel] of panels) {
    const table = state.tables.get(id);
    if (!table) continue;
    const seconds = Math.max(0, Math.ceil((Date.parse(table.closes_at) - Date.now()) / 1000));
    const phase = ["ok", "degraded"].includes(table.health) ? PHASES[currentRound(table)?.state] : "No dealer";
    const isOpen = isLive && table.accepting_bets;
    panel.querySelector(".clock").textContent = isOpen ? `Bet now: ${seconds} s` : (isLive && phase) || "Waiting";
    panel.classList.toggle("open", isOpen);
  }
}

function drawAccount() {
  const newestFirst = [...own.values()].sort((a, b) => b.transaction_id.localeCompare(a.transaction_id));
  const paid = newestFirst.filter((row) => row.state === "confirmed" && row.balance !== null);
  const latest = paid.sort((a, b) => Date.parse(b.confirmed_at) - Date.parse(a.confirmed_at))[0] ?? visitor;
  byId("player").textContent = visitor.player;
  byId("balance").textContent = `${latest.balance} ${visitor.currency}`;
  byId("transactions").replaceChildren(
    ...newestFirst.filter((row) => row.operation !== "round-close").slice(0, 8).map((row) => {
      const isLost = row.operation === "win" && !/[1-9]/.test(row.amount);
      const cells = [isLost ? "lost" : row.operation, `${row.amount} ${row.currency}`, row.game, row.state];
      return element("li", row.state, ...cells.map((text) => element("span", "", text)));
    }),
  );
}

// An error's message is written for the developer, and begins with a field's name. A player is told by its code.
function refusal({ code }) {
  const texts = {
    BETTING_CLOSED: "Betting has closed for this round.",
    INSUFFICIENT_FUNDS: "Your balance is too low for this stake.",
    STAKE_OUT_OF_LIMITS: "This stake is outside the table's limits.",
    INVALID_REQUEST: "Enter a stake such as 5 or 2.50.",
  };
  return texts[code] ?? "Your bet was not taken. Try again.";
}

async function bet(table, zone, answer) {
  const { round_key } = state.tables.get(table);
  answer.textContent = "Placing your bet";
  const placed = await post(`visitors/${visitor.player}/bets`, { table, round_key, zone, amount: byId("stake").value });
  answer.textContent = placed.code ? refusal(placed) : `Your last bet: ${placed.amount} ${placed.currency} on ${zone.replaceAll("_", " ")}`;
}

async function post(path, fields) {
  return (await fetch(path, { method: "POST", body: JSON.stringify(fields) })).json();
}

function currentRound(table) {
  return state.rounds.get(`${table.id}/${table.round_key}`);
}

function byId(id) {
  return document.getElementById(id);
}

// Strings become text, never markup.
function element(tag, className = "", ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}
