// Taps on their way to the server. Each is saved before it is shown, and they leave in order.

import { fetchWithin } from "../live/request.js";

const STORAGE_KEY = "headtable.taps";
const TIMEOUT_MS = 8_000;
const RETRY_MS = 1_000;

let inMemory = []; // For a browser that refuses storage.

export function waiting() {
  try {
    return inMemory.length ? inMemory : JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "[]");
  } catch {
    return inMemory;
  }
}

function save(taps) {
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify(taps));
    inMemory = [];
  } catch {
    inMemory = taps;
  }
}

/** `crypto.randomUUID` does not exist over plain HTTP. */
export function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  bytes[6] = (bytes[6] & 0x0f) | 0x40;
  bytes[8] = (bytes[8] & 0x3f) | 0x80;
  const hex = [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  return hex.replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}

/** Returns the id of a tap's undo, if that is waiting too. The tap must then ring no bell. */
function undoOf({ id }) {
  return waiting().find((each) => each.body.undoes === id)?.body.id;
}

/** The server's answer, or null if there is none yet and the tap must be sent again. */
async function post({ path, body, at }) {
  const waited = Math.max(0, Math.round((Date.now() - at) / 1000));
  try {
    const response = await fetchWithin(TIMEOUT_MS, path, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ ...body, waited, undone_by: undoOf(body) }),
    });
    // A wifi sign-in page or a proxy's error is not JSON, and so is no answer.
    const answer = await response.json();
    return response.status >= 500 || response.status === 429 ? null : { ok: response.ok, answer };
  } catch {
    return null;
  }
}

/** Starts sending whatever an earlier page left, and returns the function that adds a tap. */
export function startQueue({ counted, refused, stalled }) {
  let sending = false;

  async function send() {
    if (sending) return;
    sending = true;
    for (let [tap] = waiting(); tap; [tap] = waiting()) {
      const reply = await post(tap);
      if (reply) {
        const { id } = tap.body;
        save(waiting().filter((each) => each.body.id !== id));
        (reply.ok ? counted : refused)(reply.answer, tap);
      } else {
        stalled();
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    }
    sending = false;
  }

  send();
  return (tap) => {
    save([...waiting(), { ...tap, at: Date.now() }]);
    send();
  };
}
