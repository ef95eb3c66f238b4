"""“What to ask”, as the API reads and writes it."""

import json
import re
from dataclasses import replace
from typing import Any

from rest_framework import serializers

from config.errors import ConflictError, InputError
from ontologies.models import Ontology
from questions.authoring import selecting
from questions.authoring.topics import topic_choices
from questions.generated import generator_of
from questions.generation import Generator, Selection
from questions.generation.template import MOST_TEMPLATES
from questions.generation.template_list import EDITED, OWN, PROPOSED, Listed


def _names(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(max_length=1000), max_length=5000, **options)


class SelectionSerializer(serializers.Serializer):
    templates = serializers.ListField(
        child=serializers.DictField(),
        max_length=MOST_TEMPLATES,
        required=False,
        help_text="As in a file of templates. One with a proposal's `id` takes its place.",
    )
    ticks = serializers.DictField(child=serializers.BooleanField(), required=False, help_text="By a template's id.")
    partial = _names(required=False, help_text="Columns or properties whose lists are only examples.")
    complete = _names(required=False)
    topic = serializers.CharField(max_length=1000, required=False, allow_blank=True, help_text="One of `topics`.")
    revision = serializers.CharField(required=False, help_text="As it was read. If it has changed since: 409.")

    def validate(self, given: dict[str, Any]) -> dict[str, Any]:
        """A dictionary's keys, and a template's parts, are not checked as other texts are."""
        if re.search(r"[\ud800-\udfff]|(?<!\\)(\\\\)*\\u0000", json.dumps(given, ensure_ascii=False)):
            raise serializers.ValidationError("It has a character that cannot be stored.")
        return given


class ExampleSerializer(serializers.Serializer):
    stem = serializers.CharField()
    options = serializers.ListField(child=serializers.CharField())
    answer = serializers.IntegerField()
    explanation = serializers.CharField()
    concept = serializers.CharField()


class ListedSerializer(serializers.Serializer):
    id = serializers.CharField()
    on = serializers.BooleanField()
    origin = serializers.ChoiceField([PROPOSED, EDITED, OWN])
    template = serializers.DictField()
    doubt = serializers.CharField(help_text="Why the built-in rules are not sure of it.")
    count = serializers.IntegerField(help_text="How many questions it can give, counted up to 50.")
    has_more = serializers.BooleanField()
    examples = ExampleSerializer(many=True)
    problem = serializers.CharField(help_text="Why it gives none.")


class PropertySerializer(serializers.Serializer):
    name = serializers.CharField()
    label = serializers.CharField()
    reason = serializers.CharField(help_text="Why it is not asked. Empty if it is.")
    is_a_list = serializers.BooleanField()
    is_partial = serializers.BooleanField()


class WhatToAskSerializer(serializers.Serializer):
    templates = ListedSerializer(many=True)
    properties = PropertySerializer(many=True, help_text="Every column or property.")
    topics = serializers.DictField(child=serializers.CharField(), help_text="What `topic` can be, with its label.")
    concepts = serializers.DictField(child=serializers.IntegerField(), help_text="The topic's values and their sizes.")
    selection = SelectionSerializer()


def what_to_ask(ontology: Ontology) -> dict[str, Any]:
    generator = generator_of(ontology.latest_version())
    return {
        "templates": [_described(listed, generator) for listed in generator.templates],
        "properties": generator.facts(),
        "topics": topic_choices(generator),
        "concepts": generator.topic_sizes(),
        "selection": _with_revision(generator.material.selection),
    }


def _described(listed: Listed, generator: Generator) -> dict[str, Any]:
    template, gives = listed.template, generator.yield_of(listed.template)
    return {
        "id": template.id,
        "on": template.is_on,
        "origin": listed.origin,
        "template": template.as_json(),
        "doubt": listed.doubt,
        **{name: getattr(gives, name) for name in ("count", "has_more", "examples", "problem")},
    }


def _with_revision(selection: Selection) -> dict[str, Any]:
    return selection.as_json() | {"revision": selecting.revision_of(selection)}


def replacing(ontology: Ontology, given: dict[str, Any]) -> selecting.Change:
    """What stopped fitting with a new version of the source may stay, but nothing new may misfit."""
    wanted, current = Selection.from_json(given), generator_of(ontology.latest_version())
    before, material = current.material.selection, current.material
    for number, template in enumerate(wanted.templates, 1):
        if template not in before.templates and (problem := current.problem(template)):
            raise InputError(f"Template {number}: {problem}")
    rest = (Generator(material.index, material.wording, replace(one, templates=())) for one in (wanted, before))
    problems, old_problems = (generator.problems() for generator in rest)
    if new_problems := [problem for problem in problems if problem not in old_problems]:
        raise InputError(new_problems[0])

    def change(old: Selection) -> Selection:
        if given.get("revision", revision := selecting.revision_of(old)) != revision:
            raise ConflictError("Meanwhile, someone changed the selection. Read it again.")
        return wanted

    return change
