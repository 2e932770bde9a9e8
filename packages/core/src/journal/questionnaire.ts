/** The form that a question of a typed workflow shows. */
export interface Questionnaire {
  title?: string;
  questions: readonly QuestionnaireQuestion[];
}

export interface QuestionnaireQuestion {
  key: string;
  header: string;
  question: string;
  kind: "single" | "multi" | "text" | "chat";
  options?: readonly { value: string; label: string; description?: string; recommended?: boolean }[];
  allowOther?: boolean;
  /** The heading of the group that it belongs to. */
  section?: string;
}
