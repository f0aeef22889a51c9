// A client of Croupier's stream, over Server-Sent Events. It does all of a client's duties, and is meant to be copied.
// In a real lobby, give it a key without `transactions`: that channel has every player's.

const CHANNELS = ["tables", "odds", "rounds", "transactions"];
const SILENCE_MS = 60_000;

// Returns a Map of rows by id for each channel, which it keeps up to date.
// `findUrl` gives the stream's address with its key. It is called for each connection, so the key may change.
export function follow(findUrl, { onChange, onStatus, onReload }) {
  const state = Object.fromEntries(CHANNELS.map((channel) => [channel, new Map()]));
  let source, timer, cursor = "", isWhole = false, pauseMs = 1000;

  async function connect() {
    const url = await findUrl().catch(() => null);
    if (!url) return reconnect();
    source = new EventSource(`${url}&from_seq=${encodeURIComponent(cursor)}`);
    expectMessage();

    on("connected", ({ resumed }) => {
      if (resumed) return;
      [isWhole, cursor] = [false, ""];
      CHANNELS.forEach((channel) => state[channel].clear());
    });
    on("snapshot", (chunk) => merge(chunk.channel, chunk));
    on("snapshot:complete", ({ mode, gap_detected }) => {
      if (gap_detected) return startOver();
      [isWhole, pauseMs] = [true, 1000];
      onStatus("Live");
      if (mode !== "resume") onReload();
    });
    for (const channel of CHANNELS) {
      on(`${channel}:update`, (delta) => merge(channel, delta));
      on(`${channel}:removed`, ({ ids }) => ids.forEach((id) => state[channel].delete(id)));
    }
    on("heartbeat", () => {});
    on("resync_required", startOver);
    on("displaced", () => stop("Opened elsewhere"));

    // Croupier's own `error` event has data. The browser's, for a lost connection, has none.
    source.addEventListener("error", ({ data }) => {
      const { code, message } = JSON.parse(data ?? "{}");
      if (code && code !== "invalid_api_key") stop(message);
      else reconnect();
    });
  }

  function on(type, handle) {
    source.addEventListener(type, ({ data, lastEventId }) => {
      // A heartbeat whose cursor stands still is no sign of life.
      if (type !== "heartbeat" || lastEventId !== cursor) expectMessage();
      cursor = lastEventId || cursor;
      handle(JSON.parse(data));
      if (isWhole) onChange();
    });
  }

  function merge(channel, message) {
    for (const row of message[channel]) state[channel].set(row.id, row);
  }

  function expectMessage() {
    clearTimeout(timer);
    timer = setTimeout(reconnect, SILENCE_MS);
  }

  function startOver() {
    cursor = "";
    reconnect();
  }

  // The browser would do this itself, but with no backing off, and not after a proxy's 502.
  function reconnect() {
    stop("Reconnecting");
    timer = setTimeout(connect, pauseMs * (1 + Math.random() / 4));
    pauseMs = Math.min(2 * pauseMs, 30_000);
  }

  function stop(status) {
    clearTimeout(timer);
    source?.close();
    onStatus(status);
  }

  connect();
  return state;
}
