import type { components } from "./schema";

type Schemas = components["schemas"];

export type AnswerType = Schemas["AnswerDetail"]["type"];
export type Categories = Schemas["Categories"];
export type ChecklistRequest = Schemas["ChecklistRequest"];
export type Corrections = Required<Schemas["Corrections"]>;
export type DatasetInfo = Schemas["DatasetInfo"];
export type ExportRequest = Schemas["ExportRequest"];
export type ImportPreview = Schemas["ImportPreview"];
export type ImportRequest = Schemas["ImportRequest"];
export type Indexes = Schemas["Indexes"];
export type InferredColumn = Schemas["InferredColumn"];
export type InferredTable = Schemas["InferredTable"];
export type Inspection = Schemas["Inspection"];
export type Instance = Schemas["Instance"];
export type JobInfo = Schemas["JobInfo"];
export type Leftovers = Schemas["Leftovers"];
export type MarkedSql = Schemas["MarkedSql"];
export type ModelChoices = Schemas["ModelChoices"];
export type ModelReply = Schemas["ModelReply"];
export type ModelRunRequest = Schemas["ModelRunRequest"];
export type Problem = Schemas["Problem"];
export type QuestionColumns = Schemas["QuestionColumns"];
export type QuestionMap = Schemas["QuestionMap"];
export type RunColumns = Schemas["RunColumns"];
export type RunInfo = Schemas["RunInfo"];
export type Share = Schemas["Share"];
export type TableInfo = Schemas["TableInfo"];
export type Upload = Schemas["Upload"];
export type Usage = Schemas["Usage"];
export type VerdictDetail = Schemas["VerdictDetail"];

export type Component = VerdictDetail["failed_components"][number];
export type Flag = VerdictDetail["flags"][number];
export type Part = RunColumns["part_names"][number];
export type Rules = VerdictDetail["rules"];
export type Status = VerdictDetail["status"];
