from tests.writes import Write

PACKAGES = ("core.webhooks",)
# Pages by their path alone, and API routes with their method.
ONLY_READ = []


def writes(scene):
    yield Write("DELETE /api/v1/webhooks/<webhook_id>/", "Removed the webhook at a.invalid")
