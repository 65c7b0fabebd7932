from tests.faults.servers import kill_9
from tests.faults.traffic import PEOPLE, Traffic
from tests.journeys.room import Room
from tests.names import email_of
from tests.running_site import eventually


def test_the_web_process_is_killed_in_a_rush_and_in_mid_round(start_site):
    site = start_site("--no-sample")
    traffic = Traffic(site).start().once_under_way()
    kill_9(site.server)
    site.start("--no-sample")
    assert traffic.finish().setbacks["no answer"]
    # Embedded, the two workers die too. One that had just sent a mail sends it again.
    assert traffic.mail_counts()[1] >= PEOPLE - (0 if site.database else 2)


def test_a_worker_is_killed_in_mid_job(start_site, mail_server):
    site = start_site("--no-sample", env={"EMAIL_URL": mail_server.url})
    mail_server.is_stalling = True
    room = Room(site, 4)
    eventually(lambda: mail_server.stalled)
    kill_9(site.worker if site.database else site.server)
    mail_server.is_stalling = False
    site.start_worker() if site.database else site.start("--no-sample")
    eventually(lambda: len(mail_server.envelopes) >= 4)
    assert sorted(each["To"] for each in mail_server.mails()) == sorted(map(email_of, room.tickets))
