import json
import threading
from datetime import timedelta
from http.client import HTTPException
from itertools import count
from urllib.request import Request, urlopen

import pytest
from django.core import signing
from django.db.models import F

from assessments.delivery import attempts
from assessments.delivery.views.taking import SAVE_SALT
from assessments.models import Heartbeat, Response
from tests.assessments.helpers import minutes_left, set_time_left
from tests.factories import make_member, make_test
from tests.services import wait_for

QUESTIONS = 20
MOST_SAVES = 2000


def keep_saving(url, attempt, acknowledged):
    token = signing.dumps(attempt.pk, salt=SAVE_SALT)
    for sequence in count(1):
        change = {"position": sequence % QUESTIONS, "choice": sequence % 3, "sequence": sequence}
        try:
            urlopen(
                Request(url + "/save/", json.dumps({"token": token, "changes": [change]}).encode()), timeout=30
            ).read()
        except (OSError, HTTPException):
            return
        acknowledged[attempt.pk, attempt.layout[change["position"]]["slot"]] = sequence
        if sequence == MOST_SAVES:
            return


@pytest.mark.sqlite_only
def test_every_acknowledged_answer_outlives_sigkill_and_the_time_down_is_given_back(course, unstarted_server):
    test = make_test(course, QUESTIONS, shuffles_options=False)
    started = [attempts.start(test, make_member(course)) for _ in range(8)]
    acknowledged = {}
    with unstarted_server as server:
        savers = [threading.Thread(target=keep_saving, args=[server.url, attempt, acknowledged]) for attempt in started]
        for saver in savers:
            saver.start()
        wait_for(lambda: len(acknowledged) > 100)
        assert all(saver.is_alive() for saver in savers)
        server.kill()
        for saver in savers:
            saver.join()

    Heartbeat.objects.update(at=F("at") - timedelta(hours=1))
    set_time_left(started[0], -3700)
    set_time_left(started[1], -3000)
    with server:
        assert wait_for(lambda: list(test.attempts.filter(timed_out=True))) == [started[0]]
        assert 9 <= minutes_left(started[1]) <= 10
        found = {(response.attempt_id, response.slot_id): response for response in Response.objects.all()}

    for place, sequence in acknowledged.items():
        assert found[place].sequence >= sequence
        assert found[place].option == found[place].sequence % 3 + 1
