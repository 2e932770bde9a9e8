import { library } from "../../tsup.base.ts";

export default library({
  index: "src/index.ts",
  extension: "src/extension.ts",
  host: "src/host.ts",
  locate: "src/headless/cli/locate.ts",
});
