// Plantopia's live table. A question is answered by picking so many things, and confirming where that is final.
// Weather comes every round and its rows already say what they do, so it takes one tap.
// What is picked stays on the device, through a redraw and a reload, until its prompt is answered.
import { showClocks } from "../../../js/clock.js";
import { coverTap } from "../../../js/one-tap.js";
import { remembered } from "../../../js/play/remembered.js";
import { whenDrawn } from "../../../js/play/table.js";

const kept = remembered("picks");
const question = () => document.getElementById("question");
const picksOf = (asked) => [...asked.querySelectorAll(".pick")];
let lastPrompt = question()?.dataset.key;
let gardensSeen = false;

/** The places of what is picked, the earliest first. A prompt's picks keep their order for as long as it lasts. */
function placesPicked(asked) {
  if (kept.get()?.prompt === asked.dataset.key) return kept.get().places;
  return picksOf(asked).flatMap((pick, place) => ("atFirst" in pick.dataset ? [place] : []));
}

function say(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

function showPicks(asked) {
  const [picks, places, wanted] = [picksOf(asked), placesPicked(asked), Number(asked.dataset.wanted)];
  for (const [place, pick] of picks.entries()) pick.setAttribute("aria-pressed", places.includes(place));
  const picked = places.map((place) => picks[place]).filter(Boolean);
  const missing = wanted - picked.length;
  const confirm = asked.querySelector("#confirm");
  confirm.disabled = missing > 0;
  const chosen = "discarding" in asked.dataset ? picks.filter((pick) => !picked.includes(pick)) : picked;
  confirm.dataset.answer = JSON.stringify({ choices: chosen.flatMap((pick) => JSON.parse(pick.dataset.choices)) });
  const toGo = wanted === 1 ? "Pick one" : `Pick ${missing}${picked.length ? " more" : ""}`;
  say(confirm, missing ? toGo : picked.at(-1).dataset.confirm);
  say(asked.querySelector("#picked"), picked.length ? `${missing ? "" : "To confirm: "}${confirm.textContent}` : "");
}

/** A hand is long, and the seat's own clock scrolls out of sight. */
function copyClock(copy) {
  const clock = document.querySelector(".plot.own .clock");
  copy.hidden = !clock;
  if (clock) copy.dataset.ends = clock.dataset.ends;
  showClocks();
}

/** A new round keeps as much of the gardens in sight as leaves room for its question. */
function reveal(asked) {
  if ("midAction" in asked.dataset) document.getElementById("asked").scrollIntoView();
  else
    (asked.dataset.kind === "action" ? asked.querySelector(".pick-rows") : asked).scrollIntoView({ block: "nearest" });
}

function toggle(asked, pick, event) {
  const [places, place, wanted] = [placesPicked(asked), picksOf(asked).indexOf(pick), Number(asked.dataset.wanted)];
  const dropped = places.includes(place) && wanted > 1;
  const others = places.filter((each) => each !== place);
  const now = dropped ? others : [...others, place].slice(-wanted);
  kept.set({ prompt: asked.dataset.key, places: now });
  showPicks(asked);
  if (now.length < wanted) return;
  // The bar can come up under the finger.
  coverTap(event);
  if ("leadsOn" in pick.dataset || "oneTap" in asked.dataset) asked.querySelector("#confirm").click();
}

document.getElementById("table").addEventListener("click", (event) => {
  const pick = event.target.closest('.pick[aria-disabled="false"]');
  if (pick) toggle(question(), pick, event);
});

/** A laptop has room for one opponent's garden. After that it opens and closes as the player likes. */
function openGardens() {
  const plots = document.querySelectorAll("details.plot");
  if (gardensSeen || !plots.length) return;
  gardensSeen = true;
  if (plots.length === 1 && matchMedia("(min-width: 52rem)").matches) plots[0].open = true;
}

whenDrawn(() => {
  const asked = question();
  openGardens();
  if (document.getElementById("ending")) kept.set(null);
  if (!asked) return;
  showPicks(asked);
  copyClock(asked.querySelector(".clock"));
  if (asked.dataset.key !== lastPrompt) reveal(asked);
  lastPrompt = asked.dataset.key;
});
