"""The rule sets that decide whether a prediction is correct."""

from sqlsight.evaluation.rules.base import RuleSet
from sqlsight.evaluation.rules.bird import BirdRules
from sqlsight.evaluation.rules.spider import SpiderRules
from sqlsight.evaluation.rules.standard import StandardRules
from sqlsight.records import Rules

RULE_SETS: dict[Rules, type[RuleSet]] = {"standard": StandardRules, "spider": SpiderRules, "bird": BirdRules}
