import { afterPaint } from "@/components/afterPaint";

import type * as Api from "./types";

const UNREACHABLE = "The server does not answer. Check that sqlsight serve is still running.";

/** The server explains a refusal in a Problem; anything in front of it may answer in HTML. */
function refusal(status: number, body: string): Error {
  // The session has ended. The server answers this same address with its sign-in page, and leads back to it.
  // The address is written after the paint, and must first hold what was just clicked.
  if (status === 401) void afterPaint().then(() => location.reload());
  try {
    return new Error((JSON.parse(body) as Api.Problem).message);
  } catch {
    return new Error(`The server answered with status ${status}.`);
  }
}

async function send(method: string, path: string, body?: object): Promise<Response> {
  const json = body && { headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(`/api/${path}`, { method, ...json }).catch(() => {
    throw new Error(UNREACHABLE);
  });
  if (!response.ok) throw refusal(response.status, await response.text());
  return response;
}

async function get<Reply>(path: string, query?: Record<string, string>): Promise<Reply> {
  return (await send("GET", query ? `${path}?${new URLSearchParams(query)}` : path)).json();
}

async function post<Reply>(path: string, body?: object): Promise<Reply> {
  return (await send("POST", path, body)).json();
}

/** Not fetch, which cannot tell how much of a body has been sent. */
function uploadFile(
  upload: string,
  path: string,
  file: File,
  onSent: (bytes: number) => void,
  signal: AbortSignal,
) {
  return new Promise<void>((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("PUT", `/api/uploads/${upload}/files?${new URLSearchParams({ path })}`);
    request.setRequestHeader("Content-Type", "application/octet-stream");
    request.upload.onprogress = (event) => onSent(event.loaded);
    request.onload = () =>
      request.status < 300 ? resolve() : reject(refusal(request.status, request.responseText));
    request.onerror = request.onabort = () => reject(new Error(`${path} could not be sent. Add it again.`));
    signal.onabort = () => request.abort();
    request.send(file);
  });
}

export const api = {
  datasets: () => get<Api.DatasetInfo[]>("datasets"),
  rename: (kind: "datasets" | "runs", id: string, name: string) => send("PATCH", `${kind}/${id}`, { name }),
  delete: (kind: "datasets" | "runs" | "uploads" | "jobs" | "selections", id: string) =>
    send("DELETE", `${kind}/${id}`),

  downloadAddress: (dataset: string) => `/api/datasets/${dataset}/export`,

  questionColumns: (dataset: string) => get<Api.QuestionColumns>(`datasets/${dataset}/columns`),
  map: (dataset: string, name: string, weights: Record<string, string>) =>
    get<Api.QuestionMap>(`datasets/${dataset}/maps/${encodeURIComponent(name)}`, weights),
  requestMap: (dataset: string, name: string) => send("POST", `datasets/${dataset}/maps/${name}`),
  similarFailures: (run: string, rules: Api.Rules, map: string, question: string) =>
    get<Api.SimilarFailure[]>(`runs/${run}/similar-failures`, { rules, map, question }),
  tables: (dataset: string, name: string) => get<Api.TableInfo[]>(`datasets/${dataset}/tables`, { name }),

  runColumns: (run: string, rules: Api.Rules) => get<Api.RunColumns>(`runs/${run}/columns`, { rules }),
  slices: (run: string, rules: Api.Rules) => get<Api.SliceInfo[]>(`runs/${run}/slices`, { rules }),
  search: (run: string, text: string) => get<Api.Indexes>(`runs/${run}/search`, { text }),
  instances: (run: string, rules: Api.Rules, indexes: number[]) =>
    post<Api.Instance[]>(`runs/${run}/instances`, { rules, indexes }),
  export: async (run: string, request: Api.ExportRequest) =>
    (await send("POST", `runs/${run}/export`, request)).blob(),

  verdicts: (run: string, rules: Api.Rules) => get<Api.Verdicts>(`runs/${run}/verdicts`, { rules }),
  comparison: (run: string, baseline: string, rules: Api.Rules) =>
    get<Api.ComparisonInfo>(`runs/${run}/comparison`, { baseline, rules }),
  report: async (dataset: string, request: Api.ReportRequest) =>
    (await send("POST", `datasets/${dataset}/report`, request)).blob(),
  questionContext: (run: string, rules: Api.Rules, index: number) =>
    get<Api.QuestionContext>(`runs/${run}/questions/${index}`, { rules }),
  trial: (run: string, index: number, request: Api.TrialRequest) =>
    post<Api.Findings>(`runs/${run}/questions/${index}/trial`, request),
  annotations: (run: string) => get<Api.Annotation[]>(`runs/${run}/annotations`),
  annotate: async (run: string, index: number, change: Api.AnnotationChange): Promise<Api.Annotation> =>
    (await send("PATCH", `runs/${run}/annotations/${index}`, change)).json(),
  selections: (dataset: string) => get<Api.SavedSelection[]>(`datasets/${dataset}/selections`),
  saveSelection: (run: string, request: Api.SelectionRequest) =>
    send("POST", `runs/${run}/selections`, request),

  suspicion: (dataset: string) => get<Api.SuspicionColumns>(`datasets/${dataset}/suspicion`),
  reviewPage: (dataset: string, query: Record<string, string>) =>
    get<Api.ReviewPage>(`datasets/${dataset}/review`, query),
  reviewItem: (dataset: string, index: number, rules: Api.Rules) =>
    get<Api.ReviewItem>(`datasets/${dataset}/review/${index}`, { rules }),
  decide: (dataset: string, index: number, request: Api.DecisionRequest) =>
    send("PUT", `datasets/${dataset}/review/${index}`, request),
  restore: (dataset: string, index: number) => send("DELETE", `datasets/${dataset}/review/${index}`),
  restoreAll: (dataset: string) => send("DELETE", `datasets/${dataset}/review`),

  startUpload: () => post<Api.Upload>("uploads"),
  uploadFile,
  previewImport: (request: Api.ImportRequest) => post<Api.ImportPreview>("imports/preview", request),
  startImport: (request: Api.ImportRequest) => post<Api.JobInfo>("imports", request),
  inspectTables: (upload: string, corrections: Api.Corrections) =>
    post<Api.Inspection>("checklists/preview", { upload, corrections }),
  startChecklist: (request: Api.ChecklistRequest) => post<Api.JobInfo>("checklists", request),

  models: () => get<Api.ModelChoices>("models"),
  runModel: (dataset: string, request: Api.ModelRunRequest) =>
    post<Api.JobInfo>(`datasets/${dataset}/model-runs`, request),
  reply: (run: string, index: number) => get<Api.ModelReply>(`runs/${run}/replies/${index}`),
  repliesAddress: (run: string) => `/api/runs/${run}/replies`,

  jobs: () => get<Api.JobInfo[]>("jobs"),
  steerJob: (id: string, action: "cancel" | "retry") => send("POST", `jobs/${id}/${action}`),
};
