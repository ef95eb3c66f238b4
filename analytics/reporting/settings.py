"""An analysis's settings are stored as one flat dictionary, with the fields of two dataclasses."""

from collections.abc import Mapping
from dataclasses import asdict, fields
from typing import Any, NamedTuple, Self

from analytics.items.settings import ItemSettings
from psychometrics.group_settings import GroupSettings


class Settings(NamedTuple):
    items: ItemSettings
    groups: GroupSettings
    # The background question or the column of persons that gives the groups for DIF, if not an upload's own choice.
    group_by: str = ""

    @classmethod
    def from_json(cls, chosen: Mapping[str, Any]) -> Self:
        def of(kind: type) -> dict[str, Any]:
            return {field.name: chosen[field.name] for field in fields(kind) if field.name in chosen}

        return cls(ItemSettings(**of(ItemSettings)), GroupSettings(**of(GroupSettings)), chosen.get("group_by", ""))

    def as_json(self) -> dict[str, Any]:
        return asdict(self.items) | asdict(self.groups) | {"group_by": self.group_by}
