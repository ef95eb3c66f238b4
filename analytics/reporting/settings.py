"""An analysis's settings are stored as one flat dictionary, with the fields of two dataclasses."""

from collections.abc import Mapping
from dataclasses import asdict, fields
from typing import Any, NamedTuple, Self

from analytics.items.settings import ItemSettings
from psychometrics.group_settings import GroupSettings


class Settings(NamedTuple):
    items: ItemSettings
    groups: GroupSettings

    @classmethod
    def from_json(cls, chosen: Mapping[str, Any]) -> Self:
        def of(kind: type) -> dict[str, Any]:
            return {field.name: chosen[field.name] for field in fields(kind) if field.name in chosen}

        return cls(ItemSettings(**of(ItemSettings)), GroupSettings(**of(GroupSettings)))

    def as_json(self) -> dict[str, Any]:
        return asdict(self.items) | asdict(self.groups)
