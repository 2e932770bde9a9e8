// What Pi loads. The package root is the library that workflow packages import, and its default export starts only the
// guided half.
export { piWorkflowsExtension as default, piWorkflowsExtension } from "./host.ts";
