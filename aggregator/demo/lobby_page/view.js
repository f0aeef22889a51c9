// Draws the lobby. It decides nothing about money: every amount comes from the server, as a decimal string.

import { describe, isHeld, zoneName } from "./games.js";

const CURRENCY = "EUR";
const SUITS = { S: "♠", H: "♥", D: "♦", C: "♣" };
const PHASES = { closed: "Dealing", held: "Checking the result", abnormal: "Checking the result" };
const STATUSES = {
  placing: "Being placed",
  refused: "Not taken",
  open: "In play",
  paying: "Waiting for the wallet",
  settled_outside: "Settled by staff",
  refunded: "Refunded",
  even: "Stake returned",
};
const RESULTS_SHOWN = 8;
const NOTICES_SHOWN = 3;

// Intl formats a decimal string exactly, without making a float of it.
const money = new Intl.NumberFormat("en", { style: "currency", currency: CURRENCY }).format;
const panels = new Map();

export function drawTables(state, account, isLive, onBet) {
  for (const [id, panel] of panels) {
    if (state.tables.has(id)) continue;
    panel.remove();
    panels.delete(id);
  }
  for (const table of state.tables.values()) {
    if (!panels.has(table.id)) {
      panels.set(table.id, byId("tables").appendChild(byId("table").content.firstElementChild.cloneNode(true)));
    }
    const panel = panels.get(table.id);
    const rounds = [...state.rounds.values()].filter((round) => round.table === table.id);
    panel.dataset.game = table.game;
    panel.querySelector(".name").textContent = table.name;
    panel.querySelector(".limits").textContent = limits(table);
    drawRounds(panel, table, rounds);
    for (const odds of state.odds.values()) {
      if (odds.table === table.id) drawZone(panel, odds, account, isLive, onBet);
    }
  }
  drawClocks(state, isLive);
}

// The last round stays up while bets are taken, so there is time to read its result, or a correction of it.
function drawRounds(panel, table, rounds) {
  const shown = rounds.findLast((round) => round.state !== "betting");
  const { hands, text = "" } = describe(table.game, shown);
  const when = text && shown.round_key !== table.round_key ? "Last round: " : "";
  const mark = shown?.disputed ? "Under review" : shown && isCorrected(shown) ? "Corrected" : "";
  panel.querySelector(".hands").replaceChildren(...hands.map(drawHand));
  panel.querySelector(".outcome").replaceChildren(when + text, ...(mark ? [" ", element("mark", "", mark)] : []));

  const ended = rounds.filter((round) => ["settled", "voided"].includes(round.state));
  panel.querySelector(".results").replaceChildren(...ended.slice(-RESULTS_SHOWN).reverse().map(drawResult));
}

function drawHand({ name, cards, score = "", isWinner }) {
  const parts = [element("span", "seat", name), element("div", "cards", ...cards.map(drawCard))];
  return element("div", isWinner ? "hand winner" : "hand", ...parts, element("b", "score", score));
}

function drawCard(card) {
  const suit = card.at(-1);
  return element("span", "HD".includes(suit) ? "card red" : "card", card.slice(0, -1), element("i", "", SUITS[suit]));
}

function drawResult(round) {
  const { text, short, side = "" } = describe(round.game, round);
  const item = element("li", side, short + (isCorrected(round) ? " (corrected)" : ""));
  return Object.assign(item, { title: text });
}

function isCorrected({ state, rev, notes }) {
  return state === "settled" && (rev > 1 || notes.includes("DECIDED_BY_STAFF"));
}

// The buttons are kept, or a click could fall between the old one and its replacement.
function drawZone(panel, odds, account, isLive, onBet) {
  const zones = panel.querySelector(".zones");
  let button = [...zones.children].find((button) => button.value === odds.zone);
  if (!button) {
    const parts = [zoneName(odds.zone), element("b"), element("small"), element("span", "stake")];
    button = Object.assign(zones.appendChild(element("button", "", ...parts)), { value: odds.zone });
    button.onclick = () => onBet(odds.table, odds.zone, button);
  }
  const stake = account?.open_stakes[`${odds.table}/${odds.round_key}/${odds.zone}`];
  const [returns, debit, staked] = button.children;
  returns.textContent = `×${odds.odds}`;
  debit.textContent = odds.debit === "1" ? "" : `takes ${odds.debit} stakes`;
  staked.textContent = stake ? money(stake) : "";
  button.disabled = !(isLive && odds.open);
}

export function drawClocks(state, isLive) {
  for (const [id, panel] of panels) {
    const table = state.tables.get(id);
    const isOpen = Boolean(isLive && table?.accepting_bets);
    panel.classList.toggle("open", isOpen);
    panel.querySelector(".clock").textContent = isLive && table ? phase(state, table) : "Waiting";
  }
}

function phase(state, table) {
  const seconds = Math.max(0, Math.ceil((Date.parse(table.closes_at) - Date.now()) / 1000));
  if (table.accepting_bets) return `Bet now: ${seconds} s`;
  if (!["ok", "degraded"].includes(table.health)) return "No dealer";
  return PHASES[state.rounds.get(`${table.id}/${table.round_key}`)?.state] ?? "Next round soon";
}

export function drawAccount({ balance, bets }, state) {
  byId("balance").textContent = money(balance);
  byId("bets").replaceChildren(...bets.map((bet) => drawBet(bet, state)));
}

function drawBet(bet, { tables, rounds }) {
  const hasExtraDebit = bet.status === "open" && money(bet.debit) !== money(bet.stake);
  const debit = hasExtraDebit ? `, ${money(bet.debit)} taken until the result` : "";
  const table = element("small", "", tables.get(bet.table)?.name ?? bet.table, debit);
  const what = element("span", "", `${money(bet.stake)} on ${zoneName(bet.zone)}`, table);
  const status = bet.status === "open" && isHeld(rounds.get(bet.round)) ? "Under review" : outcome(bet);
  const correction = element("small", "", bet.is_corrected ? "after a correction" : "");
  return element("li", bet.status, what, element("b", "", status, correction));
}

export function outcome({ status, net }) {
  return STATUSES[status] ?? `${status === "won" ? "Won" : "Lost"} ${money(net.replace("-", ""))}`;
}

export function limits(table) {
  const limit = table.limits[CURRENCY];
  return limit ? `${money(limit.min)} to ${money(limit.max)} on each zone` : `No bets in ${CURRENCY}`;
}

// A notice stays until it is dismissed, or until newer ones push it out. A repeat replaces only itself.
export function notify(title, text) {
  const dismiss = Object.assign(element("button", "", "×"), { ariaLabel: "Dismiss" });
  const notice = element("li", "", element("p", "", element("b", "", title), text), dismiss);
  dismiss.onclick = () => notice.remove();
  const others = [...byId("notices").children].filter((other) => other.textContent !== notice.textContent);
  byId("notices").replaceChildren(...[...others, notice].slice(-NOTICES_SHOWN));
}

export function byId(id) {
  return document.getElementById(id);
}

// Strings become text, never markup.
function element(tag, className = "", ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}
