// Round clocks, on the server's time: a TV's own is often wrong.

let aheadMs = 0;

export function noteServerTime(response) {
  const difference = Date.parse(response.headers.get("Date")) - Date.now();
  // The header has whole seconds, so a small difference says nothing.
  if (!Number.isNaN(difference)) aheadMs = Math.abs(difference) > 2000 ? difference : 0;
}

// As `time_left` in web/wording/tables.py. Up to 99 minutes, a room counts in minutes.
function timeLeft(seconds) {
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  if (minutes < 100) return `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
  return hours < 48 ? `${hours} h ${minutes % 60} min` : `${Math.floor(hours / 24)} days ${hours % 24} h`;
}

export function showClocks() {
  for (const clock of document.querySelectorAll(".clock")) {
    const { ends, left } = clock.dataset;
    const seconds = ends ? Math.ceil(ends - (Date.now() + aheadMs) / 1000) : Number(left);
    const shown = timeLeft(seconds);
    clock.textContent = seconds <= 0 ? (clock.dataset.over ?? "Time") : ends ? shown : `${shown} paused`;
    clock.classList.toggle("over", seconds <= 0);
  }
}

showClocks();
setInterval(showClocks, 500);
