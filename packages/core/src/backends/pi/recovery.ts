import type { AgentSession } from "@earendil-works/pi-coding-agent";
import { exceedsRateLimit } from "./provider-error.ts";
import type { PiTranscript } from "./transcript.ts";

/** The overflows that Pi does not know as such. They count the room for the reply as well. */
const NO_ROOM_TO_REPLY =
  /input length and .?max_tokens.? exceed context limit|max_(completion_)?tokens.{0,40}is too large: \d+/i;

const BAD_IMAGE = [
  /(could not|unable to|failed to) (process|decode) (the )?(input )?image|(invalid|unsupported).(base64.)?image/i,
  /image.{0,60}(exceeds?|is not valid|not supported|does not match)|not (represent a valid|support) image|too many images/i,
];

/** Mends a conversation that the provider would refuse in the same way however often it was sent. */
export class Recovery {
  readonly #session: AgentSession;
  readonly #transcript: PiTranscript;
  #compactions = 0;

  constructor(session: AgentSession, transcript: PiTranscript) {
    this.#session = session;
    this.#transcript = transcript;
  }

  progressed(): void {
    this.#compactions = 0;
  }

  /** Whether the conversation has changed, so that the request is worth sending again. Rejects if a compaction fails. */
  async mend(error: string): Promise<boolean> {
    if (NO_ROOM_TO_REPLY.test(error) || exceedsRateLimit(error)) return this.#compact();
    // The provider does not say which image it means, so they go one message at a time.
    const note = "[The provider could not process this image, so it was removed. Do not read it again as it is.]";
    return BAD_IMAGE.some((pattern) => pattern.test(error)) && this.#transcript.dropNewestImages(note);
  }

  /** Keeps as much as the user's settings say at first, and then only the last step. */
  async #compact(): Promise<boolean> {
    const { settingsManager } = this.#session;
    const { enabled, keepRecentTokens } = settingsManager.getCompactionSettings();
    while (enabled && this.#compactions < 2) {
      if (this.#compactions++ > 0) settingsManager.applyOverrides({ compaction: { keepRecentTokens: 1 } });
      try {
        await this.#session.compact();
        return true;
      } catch (error) {
        if (!/^(Nothing to compact|Already compacted)/.test((error as Error).message)) throw error;
      } finally {
        settingsManager.applyOverrides({ compaction: { keepRecentTokens } });
      }
    }
    return false;
  }
}
