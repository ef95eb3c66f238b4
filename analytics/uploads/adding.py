"""Adding an upload's questions to the bank, where its file gave their texts."""

from contextlib import suppress

from django.db import transaction

from accounts.courses import audit
from accounts.models import Membership
from analytics.models import Upload, UploadedQuestion
from analytics.runs import refreshing
from analytics.uploads.importing import mark_served
from config.errors import InputError
from config.phrases import counted
from questions.bank import api as bank
from questions.bank.content import Content
from questions.models import Question

# Few enough that learners' saves do not wait.
MOST_AT_ONCE = 200


def addable(upload: Upload) -> list[tuple[UploadedQuestion, Content]]:
    """Those with a stem, options and one key."""
    found = []
    for column in upload.questions.filter(version=None, is_void=False).exclude(stem=""):
        # Letters alone say where the options stood, not what they were.
        if len(column.right) == 1 and not {*column.options} <= {*"ABCDEFGH"}:
            content = Content(column.stem, column.options, column.right[0])
            with suppress(InputError):
                content.check()
                found.append((column, content))
    return found[:MOST_AT_ONCE]


@transaction.atomic
def add_to_bank(author: Membership, upload: Upload) -> int:
    Upload.objects.select_for_update().get(pk=upload.pk)
    found, drafts = addable(upload), []
    for column, content in found:
        version, question = content.as_version(editor=author), Question(course=author.course, creator=author)
        drafts.append(bank.Draft(question, bank.new_item(version), version, column.concept))
    if not drafts:
        return 0
    bank.save_drafts(author.course, drafts)
    mark_served([draft.version for draft in drafts])
    for (column, _), draft in zip(found, drafts, strict=True):
        column.version, column.options = draft.version, []
    UploadedQuestion.objects.bulk_update([column for column, _ in found], ["version", "options"])
    audit(author, f"Added {counted(len(drafts), 'question')} from “{upload}” to the bank")
    refreshing.request_upload_refresh(upload.pk)
    return len(drafts)
