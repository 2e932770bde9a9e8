import { startPage } from "./page.ts";
import "./styles/app.css";
import { startComments } from "./comments.ts";
import { startForms } from "./forms.ts";
import { fillTranscripts, startSlots } from "./slots.ts";
import { enter, keepPlace } from "./token.ts";
import { startUpdates } from "./updates.ts";

if (enter()) {
  startPage(fillTranscripts);
  startSlots();
  startForms();
  startComments();
  startUpdates();
  keepPlace();
}
