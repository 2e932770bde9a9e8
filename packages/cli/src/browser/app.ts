import { startPage } from "./page.ts";
import "./styles/app.css";
import { startComments } from "./comments.ts";
import { startForms } from "./forms.ts";
import { fillTranscripts, startSlots } from "./slots.ts";
import { startUpdates } from "./updates.ts";

startPage(fillTranscripts);
startSlots();
startForms();
startComments();
startUpdates();
