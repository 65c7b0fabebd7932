"""Test that no request made up from our own schema, valid or not, gets a 500.

The requests act on objects that exist. EXAMPLES=100 makes it a long search.
"""

import os
import re

import pytest
import requests
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from schemathesis import GenerationMode

from core.accounts.tokens import issue_token
from core.webhooks import posting
from tests.security.scene import Scene, undone_afterwards

EXAMPLES = int(os.environ.get("EXAMPLES", "4"))


@pytest.fixture(autouse=True)
def no_lookups(monkeypatch):
    def no_such_name(*_arguments, **_options):
        raise OSError

    monkeypatch.setattr(posting, "getaddrinfo", no_such_name)


@pytest.mark.parametrize("mode", GenerationMode, ids=lambda mode: mode.value)
def test_no_request_gives_a_500(cast, client, online, mode):
    scene, statuses = Scene(cast), set()
    token = {"Authorization": f"Bearer {issue_token(cast.owner.user)}"}
    schema = schemathesis.openapi.from_dict(cast.nobody.get("schema/?format=json").json())

    def send(case, route):
        made = case.as_transport_kwargs(base_url="http://testserver")
        parts = {name: made.get(name) for name in ("method", "params", "json", "data", "files")}
        request = requests.Request(url=f"http://testserver{scene.path(route)}", **parts).prepare()
        kind = request.headers.get("Content-Type", "application/json")
        with undone_afterwards():
            scene.set_venue_for(route)
            response = client.generic(
                request.method, request.path_url, request.body or "", kind, headers=token
            )
        assert response.status_code < 500
        statuses.add(response.status_code)

    for operation in (each.ok() for each in schema.get_all_operations()):
        if operation.body or operation.query:

            @settings(
                max_examples=EXAMPLES, suppress_health_check=HealthCheck, phases=[Phase.generate]
            )
            @given(case=operation.as_strategy(generation_mode=mode))
            def try_it(case):
                send(case, re.sub(r"\{(\w+)\}", r"<\1>", case.path))

            try_it()
    assert statuses >= {200, 400}
