"""Routes for reviewing suspicious golds and doubtful passes."""

from dataclasses import replace

from apiflask import APIBlueprint, EmptySchema
from flask import Response

from sqlsight.api.context import runner, store, stored_json
from sqlsight.api.routes.new_golds import new_gold
from sqlsight.api.routes.review_items import read_items
from sqlsight.api.schemas import review as schemas
from sqlsight.api.schemas.common import RulesQuery
from sqlsight.errors import InputError
from sqlsight.manager.review import decisions
from sqlsight.manager.review.queues import gold_queue, has_doubtful_pass, pass_queue
from sqlsight.manager.review.suspicions import suspicion_columns
from sqlsight.manager.store.entries import DatasetEntry
from sqlsight.records import Rules

routes = APIBlueprint("review", __name__, url_prefix="/api/datasets/<id>")


@routes.get("/suspicion")
@routes.output(schemas.SuspicionColumns)
def suspicion(id: str) -> Response:
    """Get every gold's suspicion, and the kinds of its reasons."""
    return stored_json(suspicion_columns(store(), store().catalogue.dataset(id)))


@routes.get("/review")
@routes.input(schemas.QueueQuery, location="query", arg_name="query")
@routes.output(schemas.ReviewPage)
def queue(id: str, query: schemas.QueueQuery) -> schemas.ReviewPage:
    """Get a page of one queue, and the counts of both."""
    dataset = store().catalogue.dataset(id)
    made = decisions.read_decisions(store(), dataset)
    queues = {
        "golds": gold_queue(store(), dataset, made),
        "passes": pass_queue(store(), dataset, made, query.rules),
    }
    counts = {name: {"open": len(it.open), "decided": len(it.decided)} for name, it in queues.items()}
    indexes = getattr(queues[query.queue], query.state)[query.offset : query.offset + query.limit]
    items = read_items(store(), dataset, made, indexes, query.rules)
    return schemas.ReviewPage.model_validate({"counts": counts, "items": items})


@routes.delete("/review")
@routes.output(EmptySchema, status_code=204)
def restore_all(id: str) -> None:
    """Take back every decision, and so restore the original golds."""
    dataset = store().catalogue.dataset(id)
    decisions.restore_all(store(), dataset)
    if dataset.review:
        runner().rescore(dataset)


@routes.get("/review/<int:index>")
@routes.input(RulesQuery, location="query", arg_name="query")
@routes.output(schemas.ReviewItem)
def item(id: str, index: int, query: RulesQuery) -> schemas.ReviewItem:
    """Get any question as the queues show it."""
    return _item(store().catalogue.dataset(id), index, query.rules)


@routes.put("/review/<int:index>")
@routes.input(RulesQuery, location="query", arg_name="query")
@routes.input(schemas.DecisionRequest, arg_name="body")
@routes.output(schemas.ReviewItem)
@routes.doc(responses={429: "Too many queries are running."})
def decide(id: str, index: int, query: RulesQuery, body: schemas.DecisionRequest) -> schemas.ReviewItem:
    """Store a decision. The runs are then re-scored, as a job."""
    dataset = store().catalogue.dataset(id)
    dataset.check_indexes([index])
    original, gold = next(store().imported_questions(id, [index])), ""
    if body.action in ("correct", "accept"):
        gold = new_gold(dataset, index, original, body)
    elif body.gold is not None or body.run is not None:
        raise InputError(f"To {body.action}, give neither a gold nor a run.")

    def revise(decision: decisions.Decision) -> decisions.Decision:
        if body.action == "confirm":
            decision = replace(decision, confirmed_runs=tuple(run.id for run in dataset.runs))
        else:
            before, decision = decision.change, decisions.with_action(decision, original, body.action, gold)
            if decision.change != before and has_doubtful_pass(store(), dataset, index):
                decision = replace(decision, confirmed_runs=())
        return decision if body.note is None else replace(decision, note=body.note)

    decisions.revise_decision(store(), dataset, index, revise)
    return _followed_up(dataset, index, query.rules)


@routes.delete("/review/<int:index>")
@routes.input(RulesQuery, location="query", arg_name="query")
@routes.output(schemas.ReviewItem)
def restore(id: str, index: int, query: RulesQuery) -> schemas.ReviewItem:
    """Take back a question's decision, and so restore its original golds."""
    dataset = store().catalogue.dataset(id)
    decisions.restore_question(store(), dataset, index)
    return _followed_up(dataset, index, query.rules)


def _item(dataset: DatasetEntry, index: int, rules: Rules) -> schemas.ReviewItem:
    return read_items(store(), dataset, decisions.read_decisions(store(), dataset), [index], rules)[0]


def _followed_up(dataset: DatasetEntry, index: int, rules: Rules) -> schemas.ReviewItem:
    # Read again, since re-scoring may have published while a new gold was being tried.
    shown = _item(store().catalogue.dataset(dataset.id), index, rules)
    if shown.pending:
        runner().rescore(dataset)
    return shown
