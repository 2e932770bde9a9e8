import { type TUnsafe, Type } from "typebox";
import type { Questionnaire } from "../build/types.ts";

const text = Type.String();
const flag = Type.Optional(Type.Boolean());
const Option = Type.Object({ value: text, label: text, description: Type.Optional(text), recommended: flag });
const Question = Type.Object({
  key: Type.String({ minLength: 1 }),
  header: text,
  question: text,
  kind: Type.Enum(["single", "multi", "text", "chat"]),
  options: Type.Optional(Type.Array(Option)),
  allowOther: flag,
  section: Type.Optional(text),
});

export const QuestionnaireSchema: TUnsafe<Questionnaire> = Type.Unsafe<Questionnaire>(
  Type.Object({ title: Type.Optional(text), questions: Type.Array(Question, { minItems: 1 }) }),
);
