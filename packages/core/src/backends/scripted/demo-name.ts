/** The model of a demo run. It is saved with the run, so a resume stays scripted. */
export const DEMO_MODEL = "scripted/demo";
