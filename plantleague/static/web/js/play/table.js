// The frame of a live table, for any game. The server draws the page, and this sends what its buttons stand for:
// `data-answer` answers the prompt, `data-act` is anything else that a player can do, and `data-by-hand` leaves for
// the scorekeeper.
import { coverTap } from "../one-tap.js";
import { MoveSender, post } from "./sending.js";
import { showTrouble } from "./trouble.js";

const OVERDUE_LOOK_MS = 3000;
const NOT_SENT_SHOWN_MS = 10_000;
const NOT_SENT = "The server did not answer, so that may not have been done. Try again once it is back.";

const table = document.getElementById("table");
const byHand = document.getElementById("scorer") && import("../by-hand.js");
const promptId = () => document.getElementById("answers")?.dataset.promptId || null;
const lookNow = () => dispatchEvent(new Event("live-look"));
const drawers = [];

let trouble = null;
let refusal = null;
/** What the table asked once a refusal had come. The refusal lasts only as long as that does. */
let refusedAt = null;
let ended = Boolean(document.getElementById("ending"));
/** The prompt that the server has taken an answer to, while the page still shows it. */
let answered = null;
/** The last that this player was shown of the game. A lost sign-in does not take it away. */
let view = null;

const sender = new MoveSender((move, answer) => {
  if (!answer.trouble && !answer.refusal) answered = move.prompt;
  hear(answer);
});

function hear(answer) {
  trouble = answer.trouble ?? null;
  if (answer.refusal) [refusal, refusedAt] = [answer.refusal, null];
  draw();
  if (!trouble) lookNow();
}

function draw() {
  if (answered && answered !== promptId()) {
    answered = null;
    scrollTo(0, 0);
  }
  if (!ended && document.getElementById("ending") && !table.hidden) {
    ended = true;
    scrollTo(0, 0);
    focusHeading();
  }
  const viewed = document.getElementById("view");
  if (viewed || !trouble) view = viewed?.textContent ?? null;
  const answers = document.getElementById("answers");
  if (answers) answers.inert = Boolean(answered) || sender.kept?.prompt === promptId();
  for (const drawer of drawers) drawer();
  showTrouble({
    trouble: table.dataset.you ? trouble : null,
    refusal,
    hasMove: Boolean(sender.kept),
    timed: Boolean(table.querySelector(".doing .clock")),
    byHand: Boolean(view),
  });
}

function forgetOldRefusal() {
  const asked = `${promptId()} ${document.getElementById("asked").textContent}`;
  if (refusal === NOT_SENT && refusedAt === null) setTimeout(forgetNotSent, NOT_SENT_SHOWN_MS);
  refusedAt ??= asked;
  if (refusedAt !== asked) refusal = null;
}

/** With the server back, the table shows whether it was done. */
function forgetNotSent() {
  if (refusal !== NOT_SENT || trouble) return;
  refusal = null;
  draw();
}

/** The heading outlasts every button, and from there the next ones are a Tab away. */
const focusHeading = () => document.getElementById("asked").focus({ preventScroll: true });

function answer(button) {
  focusHeading();
  sender.send({ prompt: promptId(), ...JSON.parse(button.dataset.answer) });
  draw();
}

async function act(button) {
  if (button.dataset.sure && !confirm(button.dataset.sure)) return;
  focusHeading();
  const answer = await post({ act: button.dataset.act });
  hear(answer.trouble === "away" ? { ...answer, refusal: NOT_SENT } : answer);
}

async function carryOn() {
  // Sent later, it could contradict what was then played by hand.
  sender.drop();
  draw();
  (await byHand).carryOnByHand(JSON.parse(view));
}

table.addEventListener("click", (event) => {
  const button = event.target.closest("[data-answer], [data-act], [data-by-hand]");
  refusal = null;
  if (!button) return draw();
  button.closest(".menu")?.removeAttribute("open");
  coverTap(event);
  if (button.dataset.answer) answer(button);
  else if (button.dataset.act) act(button);
  else carryOn();
});

addEventListener("live-looked", ({ detail }) => {
  trouble = detail === "otherAccount" ? "signedOut" : detail;
  if (!trouble) forgetOldRefusal();
  draw();
  if (!trouble) sender.flush();
});

// Nothing is recorded when a clock runs out, so no stream says that a move is late.
setInterval(() => {
  if (table.querySelector("#deadline.over")) lookNow();
}, OVERDUE_LOOK_MS);

/** For a game's script: `drawer` runs now, and each time that the page may have changed. */
export function whenDrawn(drawer) {
  drawers.push(drawer);
  drawer();
}

draw();
sender.flush();
