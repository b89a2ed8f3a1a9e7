"""The route for a run's weak slices."""

import json
from functools import lru_cache

from apiflask import APIBlueprint

from sqlsight.api.context import list_of, store
from sqlsight.api.schemas import slices as schemas
from sqlsight.api.schemas.common import RulesQuery, Share
from sqlsight.insights.slices import column_slices
from sqlsight.manager.store.entries import DatasetEntry, RunEntry
from sqlsight.records import Rules

routes = APIBlueprint("slices", __name__, url_prefix="/api/runs")


@routes.get("/<id>/slices")
@routes.input(RulesQuery, location="query", arg_name="query")
@routes.output(list_of(schemas.SliceInfo))
def slices(id: str, query: RulesQuery) -> list[schemas.SliceInfo]:
    """List the kinds of question on which a run does much worse than overall, the surest first."""
    dataset, run = store().catalogue.run(id)
    return _slices(dataset, run, run.choose_rules(query.rules))


@lru_cache(256)
def _slices(dataset: DatasetEntry, run: RunEntry, rules: Rules) -> list[schemas.SliceInfo]:
    questions, results = (
        json.loads(store().question_columns(dataset)),
        json.loads(store().run_columns(run, rules)),
    )
    return [
        schemas.SliceInfo(
            description=it.description,
            traits=[schemas.TraitInfo(**trait._asdict()) for trait in it.traits],
            execution=Share(right=it.accuracy.right, scored=it.accuracy.scored),
            p_value=it.p_value,
        )
        for it in column_slices(questions, results["hardness"], results["correct"])
    ]
