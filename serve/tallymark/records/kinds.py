"""The record kinds, by the name that URLs and commands use."""

from tallymark.records.base import Record
from tallymark.records.reviews import Audit, Override, Pattern, Release, RuleLink, Verdict
from tallymark.records.sessions import Session
from tallymark.records.settings import WorkspaceSettings
from tallymark.records.spend import ModelCall, ModelRole, Price

KINDS: dict[str, type[Record]] = {
    "sessions": Session,
    "model-calls": ModelCall,
    "releases": Release,
    "rule-links": RuleLink,
    "patterns": Pattern,
    "verdicts": Verdict,
    "overrides": Override,
    "audits": Audit,
    "prices": Price,
    "model-roles": ModelRole,
    "settings": WorkspaceSettings,
}
