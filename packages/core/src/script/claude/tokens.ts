export { TokenMeter } from "./limits.ts";
