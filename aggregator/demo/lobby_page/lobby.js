// Follows the stream, keeps the visitor's account up to date, and places bets.
// The demo's key also reads `transactions`, which has every player's. A real casino keeps that channel on its back end,
// and tells each browser only about its own player.

import { zoneName } from "./games.js";
import { follow } from "./stream.js";
import { byId, drawAccount, drawClocks, drawTables, limits, notify, outcome } from "./view.js";

const ROUNDS_KEPT = 1000;
const GIVE_UP_AFTER_MS = 15_000;
const RETRY_AFTER_MS = 2000;
// An error's message is written for the developer, and begins with a field's name. A player is told by its code.
const REFUSALS = {
  BETTING_CLOSED: "Betting had closed, so this bet costs you nothing.",
  INSUFFICIENT_FUNDS: "Your balance is too low for this stake.",
  WALLET_UNAVAILABLE: "Your wallet did not answer in time. Anything that it took will be returned.",
};
const UNCONFIRMED = "We could not confirm this bet. If it was taken, it will appear under Your bets.";

const player = (localStorage.lobbyVisitor ??= `visitor-${Math.random().toString(16).slice(2, 8).padEnd(6, "0")}`);
let account, isAccountStale, isReadingAccount, isLive = false;

// The stream's address is asked for at each connection, because a restarted demo has a new key.
const state = follow(async () => (await call("stream")).url, {
  onChange: draw,
  onReload: readAccount,
  onStatus(status) {
    isLive = status === "Live";
    Object.assign(byId("status"), { textContent: status, className: isLive ? "live" : "" });
    draw();
  },
});
byId("player").textContent = player;
setInterval(() => drawClocks(state, isLive), 200);

function draw() {
  if ([...state.transactions.values()].some((row) => row.player === player)) readAccount();
  state.transactions.clear();
  for (const id of [...state.rounds.keys()].slice(0, -ROUNDS_KEPT)) state.rounds.delete(id);
  drawTables(state, account, isLive, bet);
  if (account) drawAccount(account, state);
}

// One read at a time, so that an older answer never replaces a newer one.
async function readAccount() {
  isAccountStale = true;
  if (isReadingAccount) return;
  isReadingAccount = true;
  while (isAccountStale) {
    isAccountStale = false;
    const read = await call(`visitors/${player}`).catch(() => ({}));
    if (read.bets) {
      announceCorrections(account?.bets ?? [], read.bets);
      account = read;
      draw();
    } else {
      isAccountStale = true;
      await new Promise((resolve) => setTimeout(resolve, RETRY_AFTER_MS));
    }
  }
  isReadingAccount = false;
}

function announceCorrections(before, after) {
  const isFinal = (bet) => bet.is_corrected && bet.status !== "paying";
  for (const bet of after.filter(isFinal)) {
    const old = before.find(({ id }) => id === bet.id);
    if (old && !(isFinal(old) && old.net === bet.net)) {
      notify(title(bet.table, bet.zone), `The result was corrected. Your bet now stands as: ${outcome(bet)}.`);
    }
  }
}

async function bet(tableId, zone, button) {
  const table = state.tables.get(tableId);
  const fields = { table: tableId, round_key: table.round_key, zone, amount: byId("chips").stake.value };
  button.ariaBusy = "true";
  const { code } = await call(`visitors/${player}/bets`, fields).catch(() => ({ code: "UNAVAILABLE" }));
  button.ariaBusy = "false";
  if (code) notify(title(tableId, zone), refusal(code, table));
  readAccount();
}

function refusal(code, table) {
  if (code === "UNAVAILABLE") return UNCONFIRMED;
  if (code === "STAKE_OUT_OF_LIMITS") return `Not taken. The limits for a round are ${limits(table)}.`;
  return REFUSALS[code] ?? "Your bet was not taken. Try again.";
}

function title(tableId, zone) {
  return `${state.tables.get(tableId)?.name ?? tableId}: ${zoneName(zone)}`;
}

async function call(path, fields) {
  const request = fields && { method: "POST", body: JSON.stringify(fields) };
  return (await fetch(path, { ...request, signal: AbortSignal.timeout(GIVE_UP_AFTER_MS) })).json();
}
