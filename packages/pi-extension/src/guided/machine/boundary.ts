export const MESSAGE_TYPE = "workflower-prompt";

export interface MessageDetails {
  label: string;
  /** The context boundary that this kickoff is the first message after. */
  opens?: string;
  /** A completed garden's context ends here. */
  closes?: true;
}

interface Message {
  role: string;
  customType?: string;
  details?: unknown;
}

/**
 * How many leading messages the model must not see. Pi's messages carry no entry ids, so the kickoff that follows a
 * boundary marks it. When compaction has taken that kickoff, all that is left came after it.
 */
export function hiddenCount(messages: readonly Message[], boundaryId: string | undefined): number {
  const first = messages.findLastIndex(({ role, customType, details }) => {
    if (role !== "custom" || customType !== MESSAGE_TYPE) return false;
    const { opens, closes } = Object(details) as MessageDetails;
    return closes === true || (opens !== undefined && opens === boundaryId);
  });
  return Math.max(first, 0);
}

interface Compaction<M> {
  messagesToSummarize: M[];
  turnPrefixMessages: M[];
  previousSummary?: string;
}

/** What a compaction may summarize, so that hidden messages do not come back inside its summary. */
export function visiblePart<M extends Message>(all: Compaction<M>, boundaryId: string | undefined): Compaction<M> {
  const { messagesToSummarize, turnPrefixMessages, previousSummary } = all;
  // The stand-in for the previous summary is hidden exactly when a boundary follows it.
  const hidden = hiddenCount([{ role: "summary" }, ...messagesToSummarize, ...turnPrefixMessages], boundaryId) - 1;
  if (hidden < 0) return { messagesToSummarize, turnPrefixMessages, previousSummary };
  return {
    messagesToSummarize: messagesToSummarize.slice(hidden),
    turnPrefixMessages: turnPrefixMessages.slice(Math.max(hidden - messagesToSummarize.length, 0)),
    previousSummary: undefined,
  };
}
