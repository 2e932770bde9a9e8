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
  /** Lets commands use Unix sockets, also most of those that other programs on the machine listen on. */
  allowSockets?: boolean;
}

/** Marks a command that an agent can influence, and says for whom it runs. */
export interface Work {
  /** The worktree, or else the run's working folder. */
  folder: string;
  /** The ids of the runs whose directories it may read. */
  runs(): string[];
  /** Overrides the run's setting for this command. */
  confine?: boolean;
}

/** Holds the file tools to the rules of commands. Each method throws a message for the agent, or gives the real path. */
export interface FileGuard {
  readable(path: string): string;
  writable(path: string): string;
}
