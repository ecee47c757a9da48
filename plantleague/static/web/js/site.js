// What every page does.
import "./forms.js";
import "./clock.js";
import "./live.js";
import "./outbox-notice.js";
