export { repeatKeptFailure } from "./children.ts";
