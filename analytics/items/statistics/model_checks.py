"""The checks of what the model assumes. They simulate classes, so they are made only when asked for."""

import numpy as np

from analytics.items.records import DependentPair, Dimensionality, LocalDependence, ModelChecks, PersonFit
from analytics.items.statistics.irt_estimates import Models
from analytics.items.statistics.json_values import plain
from psychometrics.group_settings import FEWEST_ITEMS
from psychometrics.irt import assumptions

FEWEST_PAIRS, MOST_PAIRS = 5, 50


def check_assumptions(models: Models, names: list[str]) -> ModelChecks | None:
    """None if there are too few answers. `names` are the items'."""
    sample = assumptions.Sample.of(models.scored)
    if len(sample.items) < FEWEST_ITEMS:
        return None
    dependence, persons = assumptions.residual_checks(models.chosen, sample)
    if dependence is None:
        return None
    found = assumptions.dimensions(models.with_slopes, sample)
    return ModelChecks(
        persons=persons.persons,
        items=len(sample.items),
        dimensionality=Dimensionality(
            eigenvalues=plain(found.eigenvalues),
            if_unrelated=plain(found.if_unrelated),
            if_one_ability=plain(found.if_one_ability),
        ),
        local_dependence=_local_dependence(dependence, [names[item] for item in sample.items]),
        person_fit=PersonFit(
            misfitting=persons.misfitting, expected=persons.expected, most_by_chance=persons.most_by_chance
        ),
    )


def _local_dependence(found: assumptions.Dependence, names: list[str]) -> LocalDependence:
    first, second = np.nonzero(np.triu(~np.isnan(found.q3)))
    q3, is_dependent = found.q3[first, second], found.is_dependent[first, second]
    listed = np.lexsort((-q3, ~is_dependent))[: np.clip(is_dependent.sum(), FEWEST_PAIRS, MOST_PAIRS)]
    return LocalDependence(
        pairs=len(q3),
        dependent=int(is_dependent.sum()),
        mean=found.mean,
        highest=[
            DependentPair(
                first=names[first[at]], second=names[second[at]], q3=float(q3[at]), is_dependent=bool(is_dependent[at])
            )
            for at in listed
        ],
    )
