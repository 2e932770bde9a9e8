export type { Clock } from "./base/clock.ts";
export type { ConfineRules, FileGuard, Work } from "./base/confinement.ts";
export type { Remedy, SavedError } from "./base/errors.ts";
export { WorkflowError } from "./base/errors.ts";
export type { Json, JsonObject } from "./base/json.ts";
export type {
  Conversation,
  ConversationOptions,
  Model,
  ModelStatus,
  Profile,
  ProviderFailure,
  Reply,
  Respond,
  SendRequest,
  Usage,
} from "./base/model.ts";
export { type NamedOption, type Option, optionsFrom, type SettingOptions } from "./base/options/table.ts";
export type { Duration, OptionType } from "./base/options/types.ts";
export type { RunsOptions } from "./base/paths.ts";
export { markedLines, proofOf, shortFacts } from "./base/proof-text.ts";
export {
  type Doubt,
  doubtsOf,
  type Evidence,
  type Finding,
  followUpsOf,
  type ItemResult,
  itemResultOf,
  offeredIn,
  type Result,
  resultOf,
} from "./base/result.ts";
export type { Landing } from "./base/script-api/runs.ts";
export type { CommandOptions, CommandOutcome, Shell } from "./base/shell.ts";
export { guardStdout } from "./base/stdout.ts";
export { subjectOf } from "./base/subject.ts";
export type { AgentEvent, ToolCall, TranscriptEntry, Verdict } from "./base/transcript.ts";
export type { GivenArguments } from "./catalog/arguments.ts";
export { type CatalogOptions, repositoryRoot } from "./catalog/folders.ts";
export { initProject, type ProjectFile } from "./catalog/init.ts";
export type { Commands } from "./catalog/init-commands.ts";
export { type Argument, type Meta, takesOption } from "./catalog/meta.ts";
export { setSessionTrust } from "./catalog/pi-trust.ts";
export { readText } from "./catalog/read-text.ts";
export type { ListedWorkflow, WorkflowInfo } from "./catalog/workflows.ts";
export { type Action, commandOf, flagWords, wordsOf } from "./changes/actions.ts";
export { pulledCopy } from "./changes/all-facts.ts";
export { type Brief, doubtsByTopic, readBrief } from "./changes/brief.ts";
export { type FollowUpOptions, fileFollowUps } from "./changes/follow-ups.ts";
export { type Inbox, type InboxEntry, type InboxOptions, readInbox, readStanding } from "./changes/inbox.ts";
export { type Issue, type IssueOptions, readIssue } from "./changes/publish/issue.ts";
export { type Standing, workingActions } from "./changes/standing.ts";
export { createDemo, demoCommit } from "./demo/create-demo.ts";
export type { ChildRun, RunEvent } from "./engine/events.ts";
export { listRuns, type QueuedEnd, type RunList, type RunState, type RunSummary } from "./inspect/list.ts";
export { followLog, type LogOptions, type RunLog, readLog } from "./inspect/log.ts";
export type { LogEntry, LogEvent } from "./inspect/log-entries.ts";
export type { RunEnding, RunOutcome } from "./inspect/outcome.ts";
export { readPatch } from "./inspect/patch.ts";
export type { ShownRecord } from "./inspect/records.ts";
export type { Scored } from "./inspect/scored.ts";
export { type RunFilter, selectRuns } from "./inspect/select.ts";
export { type ShownCall, type ShownRun, type ShowOptions, secretMask, showRun } from "./inspect/show.ts";
export { readOutcome, type WaitOptions, waitForRun } from "./inspect/wait.ts";
export { type CallTraits, hasRole, traitsOf } from "./journal/call-kinds.ts";
export type { CallStart, Question, Repeated, RunHeader, Settings, Totals } from "./journal/entries.ts";
export { answerOf, type Field, formOf, valueIn } from "./journal/form.ts";
export type { CallRecord } from "./journal/history.ts";
export type { Questionnaire, QuestionnaireQuestion } from "./journal/questionnaire.ts";
export type { Spend } from "./journal/totals.ts";
export type { RedoOptions } from "./redo/redo.ts";
export type { AnswerOptions } from "./runs/answer.ts";
export { type AnsweredRun, answerRun } from "./runs/answer-live.ts";
export type { AttemptOptions } from "./runs/attempt.ts";
export { checkWorkflow } from "./runs/check.ts";
export { type DeletedRun, type DeleteOptions, deleteRun } from "./runs/delete.ts";
export type { Diagnosis } from "./runs/doctor/diagnosis.ts";
export { type DoctorOptions, doctor } from "./runs/doctor/doctor.ts";
export { proposeModels } from "./runs/doctor/other-agent.ts";
export { createRun, resumeRun, startRun } from "./runs/here.ts";
export { interruptedRuns } from "./runs/interrupted.ts";
export { type BacklogPreview, previewBacklog } from "./runs/preview.ts";
export { type PruneOptions, type Pruning, pruneRuns } from "./runs/prune.ts";
export type { ResumeOptions } from "./runs/resume.ts";
export type { StartOptions } from "./runs/start.ts";
export { type SteeredRun, type SteerOptions, steerRun } from "./runs/steer.ts";
export { type StoppedRun, stopRun } from "./runs/stop.ts";
export type { VersionOptions } from "./runs/version.ts";
export { describeWorkflow, listWorkflows } from "./runs/workflows.ts";
export { checkConfinement } from "./shell/confine/confinement.ts";
