/** What a project changes about confinement. */
export interface ConfineRules {
  /** More paths that commands may write. */
  allowWrite?: readonly string[];
  /** More paths that commands may not read. */
  denyRead?: readonly string[];
  /** More hosts that commands may reach, such as `example.com`, `*.example.com` or `localhost:5432`. */
  allowHosts?: readonly string[];
  /** Variables that commands get although they look like secrets. `*` stands for any text. */
  allowEnv?: readonly string[];
  /** Lets commands reach most of the Unix sockets that other programs on the machine listen on. */
  allowSockets?: boolean;
}

/** Marks a command that an agent can influence, and says for whom it runs. */
export interface Work {
  /** `agent` is an agent's own command. The others are the user's, which only strict confinement covers. */
  by: "agent" | "script" | "check" | "setup";
  /** Set in a worktree: the checkout that it belongs to. */
  checkout?: string;
  /** The ids of its own run and of those above it, whose directories an agent may write by default. */
  ownRuns(): string[];
  /** The worktree, or else the run's working folder. */
  folder: string;
  /** The ids of the runs whose directories it may read. */
  runs(): string[];
  /** Set in a sealed child run: what it may not read, besides other runs. */
  hidden?: readonly string[];
  /** Overrides the run's setting for this command. */
  confine?: boolean;
}

/** Holds the file tools to the rules of commands. Each method throws a message for the agent, or gives the real path. */
export interface FileGuard {
  /** Reads are confined too. */
  strict: boolean;
  /** Some are, although it is not strict. */
  hides?: boolean;
  readable(path: string): string;
  writable(path: string): string;
}
