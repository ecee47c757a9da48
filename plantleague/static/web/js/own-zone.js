// Offering the browser's time zone, where the page's times are in another.
const offer = document.getElementById("own-zone");

/** Browsers know some zones by an older name, so both sides are compared as this one spells them. */
const spelt = (timeZone) => new Intl.DateTimeFormat(undefined, { timeZone }).resolvedOptions().timeZone;

if (offer && spelt(offer.dataset.shownZone) !== spelt()) {
  offer.elements.time_zone.value = spelt();
  offer.querySelector("button").textContent = `Use ${spelt()}`;
  offer.hidden = false;
}
