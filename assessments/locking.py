from assessments.models import Test


def lock(test: Test) -> Test:
    """A fresh copy. Until the transaction ends, no attempt can be added and no one else can change the test."""
    return Test.objects.select_for_update().get(pk=test.pk)
