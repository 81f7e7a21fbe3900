// The line to the kiosk: views come as server-sent events, and answers go as POSTs.

const RETRY_MS = 1000;
const UNSEATED_RETRY_MS = 3000;
const SILENCE_MS = 25000; // The kiosk sends a heartbeat every ten seconds.
const ANSWER_MS = 5000;

/** Calls onView with each view, and onLoss with "lost", "unseated" or "asleep". It never gives up. */
export function connect(onView, onLoss) {
  let source;
  let timer;

  function reopenAfter(ms) {
    clearTimeout(timer);
    timer = setTimeout(() => drop("lost", 0), ms);
  }

  function drop(reason, retryMs) {
    source?.close();
    clearTimeout(timer);
    onLoss(reason);
    if (!document.hidden) timer = setTimeout(open, retryMs);
  }

  function open() {
    source = new EventSource("/events");
    reopenAfter(SILENCE_MS);
    source.addEventListener("heartbeat", () => reopenAfter(SILENCE_MS));
    source.addEventListener("unseated", () => drop("unseated", UNSEATED_RETRY_MS));
    source.addEventListener("message", (event) => {
      reopenAfter(SILENCE_MS);
      onView(JSON.parse(event.data));
    });
    source.addEventListener("error", () => {
      // A refusal closes the source; a failed network leaves it connecting.
      if (source.readyState === EventSource.CLOSED) drop("unseated", UNSEATED_RETRY_MS);
      else drop("lost", RETRY_MS);
    });
  }

  // A locked phone's connection can die without a word, so waking always starts a fresh one.
  document.addEventListener("visibilitychange", () => drop("asleep", 0));
  addEventListener("online", () => drop("lost", 0));
  open();
}

/** Resolves to whether the kiosk took the answer in. */
export async function post(answer) {
  try {
    const response = await fetch("/answer", {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(answer),
      signal: AbortSignal.timeout?.(ANSWER_MS),
    });
    return response.ok;
  } catch {
    return false;
  }
}
