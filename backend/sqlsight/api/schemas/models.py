"""The bodies of the routes that run a model. None holds an address or a key."""

from typing import Literal

from pydantic import BaseModel, Field

from sqlsight.records import PredictionKind


class ModelChoice(BaseModel):
    name: str
    kind: Literal["endpoint", "transformers", "function"]
    remote: bool = Field(description="Whether questions and tables would leave this machine.")


class PromptChoice(BaseModel):
    name: str
    summary: str
    kind: PredictionKind
    table_qa: bool = Field(description="It suits datasets whose `table_qa` is the same.")


class ModelChoices(BaseModel):
    models: list[ModelChoice]
    prompts: list[PromptChoice]
    settings_file: str = Field(description="Where models are named, on the server.")


class ModelRunRequest(BaseModel):
    name: str = Field(description="Of the run. One that this model and prompt made earlier is continued.")
    model: str
    prompt: str | None = Field(None, description="By default, the one that suits the model and the tables.")
    limit: int | None = Field(None, ge=1, description="Ask only the first so many questions.")


class ModelReply(BaseModel):
    reply: str
    truncated: bool
    latency: float = Field(description="In seconds.")
    prompt_tokens: int | None
    reply_tokens: int | None
