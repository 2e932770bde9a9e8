import { type TUnsafe, Type } from "typebox";
import type { Question, QuestionKind, QuestionOption } from "../build/aliases.ts";
import type { Questionnaire } from "../build/types.ts";

const text = Type.String();
const flag = Type.Optional(Type.Boolean());

export const QuestionKindSchema: TUnsafe<QuestionKind> = Type.Unsafe<QuestionKind>(
  Type.Enum(["single", "multi", "text", "chat"]),
);

export const QuestionOptionSchema: TUnsafe<QuestionOption> = Type.Unsafe<QuestionOption>(
  Type.Object({ value: text, label: text, description: Type.Optional(text), recommended: flag }),
);

export const QuestionSchema: TUnsafe<Question> = Type.Unsafe<Question>(
  Type.Object({
    key: Type.String({ minLength: 1 }),
    header: text,
    question: text,
    kind: QuestionKindSchema,
    options: Type.Optional(Type.Array(QuestionOptionSchema)),
    allowOther: flag,
    section: Type.Optional(text),
  }),
);

export const QuestionnaireSchema: TUnsafe<Questionnaire> = Type.Unsafe<Questionnaire>(
  Type.Object({ title: Type.Optional(text), questions: Type.Array(QuestionSchema, { minItems: 1 }) }),
);
