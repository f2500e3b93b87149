// What the backend answers. Everything is validated, since any program may be listening on the port.
import * as v from "valibot";

export const STRICTNESS_LEVELS = ["careful", "standard", "sensitive"] as const;
export const StrictnessSchema = v.picklist(STRICTNESS_LEVELS);
export type Strictness = v.InferOutput<typeof StrictnessSchema>;

const span = { start: v.number(), end: v.number() };
const RefusalSchema = v.object({ code: v.string(), message: v.string() });

export const ErrorSchema = v.object({ error: RefusalSchema });

const LoadingSchema = v.object({
  stage: v.string(),
  message: v.string(),
  done: v.nullable(v.number()),
  total: v.nullable(v.number()),
});
export type Loading = v.InferOutput<typeof LoadingSchema>;

const MeasuredSchema = v.object({
  auroc: v.number(),
  accuracy: v.number(),
  false_alarm_rate: v.number(),
  essays: v.number(),
});
export type Measured = v.InferOutput<typeof MeasuredSchema>;

const chatModel = {
  model: v.string(),
  sent_to: v.nullable(v.string()),
  measured: v.nullable(MeasuredSchema),
};

/** What asking for a second opinion would do. */
const OfferSchema = v.object({ ...chatModel, download_bytes: v.number(), gives_probability: v.boolean() });
export type Offer = v.InferOutput<typeof OfferSchema>;

const MaskSchema = v.object({
  ...span,
  completion: v.nullable(v.string()),
  cosine: v.nullable(v.number()),
  bartscore: v.nullable(v.number()),
});
export type Mask = v.InferOutput<typeof MaskSchema>;

const ConsistencySchema = v.object({
  ...chatModel,
  ai_probability: v.nullable(v.number()),
  masks: v.array(MaskSchema),
});
export type Consistency = v.InferOutput<typeof ConsistencySchema>;

export const StatusSchema = v.object({
  ready: v.boolean(),
  version: v.string(),
  model: v.nullable(v.string()),
  device: v.nullable(v.string()),
  loading: v.nullable(LoadingSchema),
  error: v.nullable(RefusalSchema),
  limits: v.object({ max_characters: v.number(), min_words: v.number(), max_file_bytes: v.number() }),
  // The first release has no second opinion, and no such field.
  consistency: v.nullish(v.union([OfferSchema, ErrorSchema]), null),
});
export type Status = v.InferOutput<typeof StatusSchema>;

export const ProgressSchema = v.object({
  progress: v.object({
    done: v.number(),
    total: v.number(),
    seconds_left: v.nullable(v.number()),
    // Only a second opinion has stages.
    stage: v.optional(v.string()),
    message: v.optional(v.string()),
  }),
});
export type Progress = v.InferOutput<typeof ProgressSchema>["progress"];

const SentenceSchema = v.object({
  ...span,
  label: v.picklist(["human", "ai", "unsure", "skipped"]),
  ai_probability: v.nullable(v.number()),
  reason: v.nullable(v.string()),
});
export type Sentence = v.InferOutput<typeof SentenceSchema>;

const WordSchema = v.object({ ...span, log_p: v.number() });
export type Word = v.InferOutput<typeof WordSchema>;

const NoticeSchema = v.object({
  code: v.string(),
  message: v.string(),
  spans: v.array(
    v.pipe(
      v.tuple([v.number(), v.number()]),
      v.transform(([start, end]) => ({ start, end })),
    ),
  ),
});
export type Notice = v.InferOutput<typeof NoticeSchema>;

export const ResultSchema = v.object({
  verdict: v.picklist(["human", "mixed", "ai", "unsure"]),
  abstained: v.nullable(v.string()),
  ai_probability: v.nullable(v.number()),
  ai_share: v.number(),
  sentences: v.array(SentenceSchema),
  notices: v.array(NoticeSchema),
  origin: v.nullish(v.record(v.string(), v.number()), null),
  consistency: v.nullish(ConsistencySchema, null),
  model: v.string(),
  strictness: StrictnessSchema,
  judged_words: v.number(),
  false_alarm_rate: v.nullable(v.number()),
  words: v.nullable(v.array(WordSchema)),
});
export type Result = v.InferOutput<typeof ResultSchema>;

const EssaySchema = v.object({
  name: v.string(),
  text: v.nullable(v.string()),
  error: v.nullable(RefusalSchema),
});
export type ReadEssay = v.InferOutput<typeof EssaySchema>;

export const DocumentsSchema = v.object({ documents: v.array(EssaySchema) });
