from datetime import timedelta
from threading import Event, Thread
from uuid import uuid4

import pytest
import time_machine
from django.db import connection, transaction
from django.utils import timezone

from core.outbox import runner, tasks, turns, watchdog
from core.outbox.jobs import KINDS, Kind, enqueue, enqueue_listeners
from core.outbox.models import Job
from tests.running_site import eventually


@pytest.fixture
def ran(db, monkeypatch):
    ran = []

    def work(word):
        ran.append(word)
        if word == "fail":
            raise OSError("The mail server is down")

    monkeypatch.setitem(KINDS, "plain", Kind(work, "Plain work", "news", urgent=False))
    monkeypatch.setitem(KINDS, "urgent", Kind(work, "Urgent work", "news", urgent=True))
    return ran


def later(**time):
    return time_machine.travel(timezone.now() + timedelta(**time))


def test_jobs_run_once_with_the_urgent_first(ran):
    enqueue("plain", word="first")
    enqueue("urgent", word="second")
    runner.run_due()
    runner.run_due()
    assert (ran, Job.objects.count()) == (["second", "first"], 0)


def test_news_queues_a_job_for_each_listener(ran, cast):
    enqueue_listeners("news", venue_id=cast.venue.pk, word="heard")
    assert sorted(Job.objects.values_list("name", flat=True)) == ["plain", "urgent"]


def test_an_action_that_rolls_back_leaves_no_job(ran):
    with transaction.atomic():
        enqueue("plain", word="never")
        transaction.set_rollback(True)
    assert not Job.objects.exists()


def test_a_dead_workers_job_runs_when_its_lease_ends(ran):
    enqueue("plain", word="orphan")
    assert runner.claim()
    runner.run_due()
    assert ran == []
    with later(seconds=21):
        runner.run_due()
    assert ran == ["orphan"]


def test_a_renewed_lease_keeps_other_workers_off_but_never_undoes_a_backoff(ran):
    enqueue("plain", word="fail")
    job = runner.claim()
    with later(seconds=15):
        runner.renew_lease(job)
    with later(seconds=30):
        assert runner.claim() is None
        runner.run(job)
        runner.renew_lease(job)
    with later(seconds=36):
        assert runner.claim()


def test_a_failure_backs_off_and_holds_up_nothing_else(ran):
    enqueue("plain", word="fail")
    enqueue("plain", word="fine")
    for seconds in (0, 4, 6, 12, 17):
        with later(seconds=seconds):
            runner.run_due()
    assert ran == ["fail", "fine", "fail", "fail"]


def test_staff_see_and_retry_what_was_given_up(ran, cast):
    enqueue("plain", venue_id=cast.venue.pk, word="fail")
    for hours in range(0, 80, 2):
        with later(hours=hours):
            runner.run_due()
    assert len(ran) == runner.MAX_ATTEMPTS
    assert "The mail server is down" in cast.host.browser.get("/manage/v/tap-room/").text
    assert "is down" not in cast.outsider.browser.get("/manage/v/elsewhere/").text
    cast.host.browser.post("/manage/v/tap-room/retry/")
    runner.run_due()
    assert len(ran) == runner.MAX_ATTEMPTS + 1


def test_one_venues_many_jobs_take_turns_with_the_others(ran, monkeypatch):
    monkeypatch.setattr(turns, "SECONDS_IN_A_TURN", 0)
    busy, quiet = uuid4(), uuid4()
    for venue_id, word in [(busy, "a1"), (busy, "a2"), (busy, "a3"), (quiet, "b"), (None, "c")]:
        enqueue("plain", venue_id=venue_id, word=word)
    runner.run_due()
    assert ran == ["a1", "b", "c", "a2", "a3"]


@pytest.mark.django_db(transaction=True)
def test_jobs_that_hang_hold_up_no_other_kind(monkeypatch):
    answers, mailed, hanging = Event(), Event(), []

    def hang():
        hanging.append(1)
        answers.wait(60)

    def work():
        tasks.run_due()
        connection.close()

    monkeypatch.setitem(KINDS, "webhook", Kind(hang, "", None, urgent=False))
    monkeypatch.setitem(KINDS, "mail", Kind(mailed.set, "", None, urgent=False))
    for venue_id in [uuid4() for _each in range(5)] * 2:
        enqueue("webhook", venue_id=venue_id)
    enqueue("mail", venue_id=uuid4())
    (worker := Thread(target=work)).start()
    try:
        assert mailed.wait(50)
        assert len(hanging) == watchdog.MOST_SLOW_OF_A_KIND
    finally:
        answers.set()
        worker.join()
        eventually(lambda: not Job.objects.exists())
