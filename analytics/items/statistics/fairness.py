"""Whether items are fair to groups of persons."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from analytics.items.records import Dif, Groups
from analytics.items.settings import MOST_GROUPS
from analytics.items.statistics.json_values import records
from config.errors import InputError
from psychometrics.classical import Scored
from psychometrics.dif import mantel_haenszel, strata


def compare_groups(
    scored: Scored, groups: Sequence[str], abilities: np.ndarray, reference: str
) -> tuple[Groups | None, list[list[Dif]]]:
    """Every other group against the reference: for each item, the strongest evidence first."""
    names = np.where(scored.lengths > 0, groups, "") if len(groups) else np.array([], dtype=str)
    sizes = dict(sorted(Counter(filter(None, names.tolist())).most_common(MOST_GROUPS)))
    if reference and sizes and reference not in sizes:
        raise InputError(f"There is no group “{reference}”. The groups are {', '.join(sizes)}.")
    if len(sizes) < 2:
        return None, [[] for _ in range(scored.items)]
    reference, stratum, by_group = reference or next(iter(sizes)), strata(scored, abilities), []
    for focal in (name for name in sizes if name != reference):
        *numbers, ets, favours_reference = found = mantel_haenszel(scored, stratum, names == reference, names == focal)
        by_group.append(
            records(
                focal=[focal] * scored.items,
                reference=[reference] * scored.items,
                favours=np.where(favours_reference, reference, focal),
                **dict(zip(found._fields, numbers, strict=False)),
                ets=[letter or None for letter in ets.tolist()],
            )
        )
    by_item = [sorted(results, key=lambda dif: -(dif["chi2"] or 0)) for results in zip(*by_group, strict=True)]
    return Groups(reference=reference, sizes=sizes), by_item
