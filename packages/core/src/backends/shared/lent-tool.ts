export interface ToolOutput {
  text: string;
  /** `data` is Base64. */
  images?: { type: "image"; data: string; mimeType: string }[];
}

/** A tool that runs in our process, for an agent that does not. */
export interface LentTool {
  name: string;
  description: string;
  /** A JSON Schema. */
  parameters: object;
  /** Rejects with a message for the agent. */
  run(input: unknown, signal: AbortSignal): Promise<ToolOutput>;
}
