"""An item analysis, as JSON. Kept runs must open for ever: add keys, and never change one's meaning.

Abilities and difficulties are logits unless a comment says 1 to 5. What cannot be known is None, never NaN.
Nothing here is about any one person.
"""

from typing import Any, NotRequired, TypedDict


class Interval(TypedDict):
    value: float
    low: float
    high: float


class Finding(TypedDict):
    code: str  # a key of `analytics.items.findings.KINDS`
    item: str  # a key of `ItemAnalysis.items`
    options: list[int]  # positions in the item's options: the likely key, or the distractors that nobody picks
    message: str  # the evidence, in plain words


class Band(TypedDict):
    """Those who answered an item, cut into equal parts by their ability on the other items."""

    ability: float
    n: int
    p: float
    low: float
    high: float
    expected: float  # by the model


class OptionResult(TypedDict):
    label: str
    kind: str  # "option", "skip", "invalid", or "unknown" for answers that were recorded only as right or wrong
    is_key: bool
    count: int
    share: float | None  # of all responses, INVALID included
    r_rest: float | None  # of choosing it
    ability: float | None  # the mean of those who chose it
    by_band: list[float]  # its share in each of the item's bands


class Times(TypedDict):
    n: int
    quartiles: list[float]  # seconds: lower, median, upper
    median_right: float | None
    median_wrong: float | None
    hasty: int
    counts: list[int]  # between the `time_edges` of the analysis


class Dif(TypedDict):
    """Mantel-Haenszel. An odds ratio above 1, and a delta below 0, favour the reference group."""

    focal: str
    reference: str
    favours: str  # the group that did better at equal ability, by however little
    odds_ratio: float | None
    chi2: float | None
    p_value: float | None
    delta: float | None
    se_delta: float | None
    ets: str | None  # "A", "B" or "C"


class Quick(TypedDict):
    value: float  # on a scale of its own, where half correct is about 2
    level: int


class Banded(TypedDict):
    b: float | None  # on 1 to 5, but not held within it; None unless covered
    level: int | None
    is_covered: bool
    correct: list[int]
    attempts: list[int]


class ItemResult(TypedDict):
    concept: str
    n: int  # right, wrong and SKIP
    correct: int
    skips: int
    reports: int
    p: float | None
    r_rest: float | None
    discrimination: float | None  # share correct in the top 27% less that in the bottom 27%
    alpha_without: float | None
    a: float | None
    b: float | None
    c: float | None
    se_a: float | None
    se_b: float | None
    se_c: float | None
    infit: float | None
    outfit: float | None
    linked_set: int | None  # 0 is the one with the most answers; difficulties compare only within a set
    bands: list[Band]
    options: list[OptionResult]  # the item's, in order, then SKIP and INVALID if any response in the table is one
    times: Times | None
    quick: Quick | None
    banded: Banded
    dif: Dif | None  # the focal group with the strongest evidence
    dif_by_group: list[Dif]
    flags: list[str]  # the codes of its findings


class Histogram(TypedDict):
    edges: list[float]
    counts: list[int]


class Scores(TypedDict):
    """Percent correct, of what each person answered."""

    mean: float
    sd: float | None
    median: float
    histogram: Histogram


class Information(TypedDict):
    """For the items that a person answered, on average."""

    abilities: list[float]
    information: list[float]
    se: list[float | None]


class ModelResult(TypedDict):
    model: str
    loglik: float
    parameters: int
    aic: float
    bic: float
    converged: bool
    chi2: float | None  # likelihood ratio, against the model before
    df: int | None
    p_value: float | None
    is_best: bool  # by BIC


class Groups(TypedDict):
    reference: str
    sizes: dict[str, int]


class Hasty(TypedDict):
    timed: int  # answers that have a time
    count: int
    dropped_everywhere: bool


class Coverage(TypedDict):
    """How many items each method gives a difficulty for."""

    items: int
    model: int
    quick: int
    banded: int
    band_midpoints: list[float]  # on 1 to 5
    note: str  # why few are covered; empty if most are
    suggested_bands: int | None


class StrongWeak(TypedDict):
    level: int  # 1 to 5
    items: int
    strong_n: int
    strong_p: float | None
    weak_n: int
    weak_p: float | None


class Correlation(TypedDict):
    first: str  # "rating", "model", "quick" or "banded"
    second: str  # one of those, or "p"
    items: int
    r: Interval | None  # Spearman's
    by_construction: bool  # high whatever the data, so it validates nothing


class Dimensionality(TypedDict):
    """The largest eigenvalues of the items' correlations, and the most that chance gives."""

    eigenvalues: list[float]
    if_unrelated: list[float]
    if_one_ability: list[float]


class DependentPair(TypedDict):
    first: str
    second: str
    q3: float
    is_dependent: bool


class LocalDependence(TypedDict):
    pairs: int
    dependent: int
    mean: float  # Q3
    highest: list[DependentPair]


class PersonFit(TypedDict):
    """Numbers of persons whose `lz` is under −1.645: here, and in simulated classes."""

    misfitting: int
    expected: float
    most_by_chance: float


class ModelChecks(TypedDict):
    persons: int  # that were checked
    items: int
    dimensionality: Dimensionality
    local_dependence: LocalDependence
    person_fit: PersonFit


class ItemAnalysis(TypedDict):
    persons: int  # with at least one answer
    without_answers: int
    responses: int
    model: str
    settings: dict[str, Any]  # the fields of `ItemSettings`
    prior: bool
    converged: bool
    loglik: float | None
    variance: float | None
    alpha: float | None  # over the persons who answered every item
    n_complete: int
    sem: float | None  # in marks
    reliability: float | None  # of the abilities; defined for sparse data too
    linked_sets: int
    scores: Scores | None
    abilities: Histogram | None
    information: Information | None
    models: list[ModelResult]
    time_edges: list[float]
    groups: Groups | None
    hasty: Hasty
    coverage: Coverage
    strong_weak: list[StrongWeak]
    correlations: list[Correlation]
    items: dict[str, ItemResult]  # by name; PostgreSQL does not keep their order, so `order` has it
    order: list[str]
    findings: list[Finding]  # the gravest first
    cautions: list[str]  # what limits the whole analysis
    model_checks: NotRequired[ModelChecks | None]  # only if asked for; None with too few answers
