"""Test that Celery checks the certificate of a Redis that it reaches over TLS."""

import subprocess
import sys

import pytest

from tests.faults.servers import Redis
from tests.running_site import free_port, plain_environment

CONNECT = "from config.celery import app; app.connection_for_write().channel()"
SELF_SIGNED = (
    "openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem "
    "-subj /CN=test -addext subjectAltName=IP:127.0.0.1"
)


@pytest.fixture
def address(tmp_path):
    subprocess.run(SELF_SIGNED.split(), cwd=tmp_path, check=True, capture_output=True)
    port = free_port()
    files = ("--tls-cert-file", tmp_path / "cert.pem", "--tls-key-file", tmp_path / "key.pem")
    redis = Redis(tmp_path).start("--tls-port", str(port), "--tls-auth-clients", "no", *files)
    yield f"rediss://127.0.0.1:{port}/0"
    redis.stop()


def test_an_unknown_certificate_is_refused_until_it_is_trusted(address, tmp_path):
    def connect(url):
        env = plain_environment(tmp_path, REDIS_URL=url, SECRET_KEY="x" * 50)
        command = [sys.executable, "-c", CONNECT]
        return subprocess.run(command, env=env, capture_output=True, text=True, timeout=120)

    assert "CERTIFICATE_VERIFY_FAILED" in connect(address).stderr
    trusted = connect(f"{address}?ssl_ca_certs={tmp_path / 'cert.pem'}")
    assert trusted.returncode == 0, trusted.stderr
