export { createPiModel } from "./pi-model.ts";
