"""The record kinds, by the name that URLs and commands use."""

from tallymark.storage.records.base import Record
from tallymark.storage.records.reviews import Audit, Override, Pattern, Release, RuleLink, Verdict
from tallymark.storage.records.sessions import Session
from tallymark.storage.records.settings import WorkspaceSettings
from tallymark.storage.records.spend import ModelCall, ModelRole, Price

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
