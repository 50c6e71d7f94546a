// The web socket to the host. It comes back by itself, to the same seat.

const RETRY_MS = 1000;
const SLOW_RETRY_MS = 5000;
const QUICK_RETRIES = 60;
const PING_MS = 10000;

const linkSecret = location.pathname.split("/").pop();
const seatKey = `golf seat ${linkSecret}`;

// A private window may refuse storage. The seat then lasts only until the page is reloaded.
export function remembered(key, value) {
  try {
    if (value !== undefined) localStorage.setItem(key, value);
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

async function isUnknown(secret) {
  const response = await fetch(secret, { method: "HEAD" }).catch(() => null);
  return response?.status === 404;
}

export class Connection {
  #secret = remembered(seatKey) ?? linkSecret;
  #socket = null;
  #timer = null;
  #failures = 0;
  #wasHeard = false;
  #isDismissed = false;

  constructor(onMessage, onLost) {
    this.onMessage = onMessage;
    this.onLost = onLost;
    // A phone that slept may still believe in a socket that is long dead.
    const wake = () => document.hidden || this.#isDismissed || this.#probe(RETRY_MS * 2);
    document.addEventListener("visibilitychange", wake);
    addEventListener("online", wake);
    this.open();
  }

  open() {
    this.#abandon();
    this.#isDismissed = false;
    const url = new URL(`${this.#secret}?paced`, location.href);
    url.protocol = url.protocol.replace("http", "ws");
    this.#socket = new WebSocket(url);
    this.#socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    this.#socket.onclose = () => this.#retry();
    this.#after(PING_MS, () => this.#retry());
  }

  send(request) {
    const isOpen = this.#socket?.readyState === WebSocket.OPEN;
    if (isOpen) this.#socket.send(JSON.stringify(request));
    return isOpen;
  }

  #receive(message) {
    this.#failures = 0;
    this.#wasHeard = true;
    this.#after(PING_MS, () => this.#probe(PING_MS));
    this.#secret = message.secret ?? this.#secret;
    if (message.type === "seated") remembered(seatKey, message.secret);
    if (message.type === "bye" && message.reason !== "stopped") {
      this.#isDismissed = true;
      this.#abandon();
    }
    this.onMessage(message);
  }

  #probe(patience) {
    if (this.send({ type: "ping" })) this.#after(patience, () => this.#retry());
    else this.open();
  }

  async #retry() {
    this.#abandon();
    this.#after(++this.#failures < QUICK_RETRIES ? RETRY_MS : SLOW_RETRY_MS, () => this.open());
    if (this.#wasHeard) this.onLost("The connection is lost. Trying again…");
    const isGone = await isUnknown(this.#secret);
    if (isGone && !(await isUnknown(linkSecret))) this.#secret = linkSecret;
    else if (isGone && !this.#socket) this.onLost("This link no longer leads to a table.");
    else if (!this.#wasHeard) this.onLost("The table does not answer. Trying again…");
  }

  #after(milliseconds, act) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(act, milliseconds);
  }

  #abandon() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }
}
