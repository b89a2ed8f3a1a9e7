"""Routes for what users add themselves: annotations on results, and saved selections."""

from dataclasses import asdict
from typing import cast

from apiflask import APIBlueprint, EmptySchema

from sqlsight.api.context import list_of, store
from sqlsight.api.schemas import questions as schemas
from sqlsight.errors import InputError
from sqlsight.manager import annotations, selections

routes = APIBlueprint("annotations", __name__, url_prefix="/api")


@routes.get("/runs/<id>/annotations")
@routes.output(list_of(schemas.Annotation))
def list_annotations(id: str) -> list[schemas.Annotation]:
    """List the user's own verdicts, tags and notes on a run, in question order."""
    found = annotations.read_annotations(store(), *store().catalogue.run(id))
    return [_annotation(*each) for each in found.items()]


@routes.patch("/runs/<id>/annotations/<int:index>")
@routes.input(schemas.AnnotationChange, arg_name="body")
@routes.output(schemas.Annotation)
def annotate(id: str, index: int, body: schemas.AnnotationChange) -> schemas.Annotation:
    """Set a result's verdict, tags or note. One left with none of them is removed."""
    change = cast(annotations.Change, body.model_dump(exclude_unset=True))
    if not change:
        raise InputError("Give a verdict, tags or a note.")
    return _annotation(index, annotations.annotate(store(), *store().catalogue.run(id), index, change))


@routes.get("/datasets/<id>/selections")
@routes.output(list_of(schemas.SavedSelection))
def list_selections(id: str) -> list[schemas.SavedSelection]:
    """List a dataset's saved selections by name."""
    saved = selections.read_selections(store(), store().catalogue.dataset(id))
    return [schemas.SavedSelection(**asdict(it)) for it in saved]


@routes.post("/runs/<id>/selections")
@routes.input(schemas.SelectionRequest, arg_name="body")
@routes.output(EmptySchema, status_code=204)
def save_selection(id: str, body: schemas.SelectionRequest) -> None:
    """Save filters on this run with its dataset, in place of any of that name."""
    dataset, run = store().catalogue.run(id)
    selections.save_selection(store(), dataset, run, run.choose_rules(body.rules), body.name, body.filters)


@routes.delete("/selections/<id>")
@routes.output(EmptySchema, status_code=204)
def delete_selection(id: str) -> None:
    """Delete a saved selection."""
    selections.delete_selection(store(), id)


def _annotation(index: int, own: annotations.Annotation) -> schemas.Annotation:
    outdated = own.outdated and own.outdated._asdict()
    return schemas.Annotation.model_validate({**asdict(own), "index": index, "outdated": outdated})
