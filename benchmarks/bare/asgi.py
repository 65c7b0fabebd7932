from typing import Any, cast

from a2wsgi import WSGIMiddleware

from benchmarks.bare import broadcast, view
from config import asgi
from config.server import admission, wsgi_bridge
from core.live.stream import Receive, Scope, Send

_django: Any = WSGIMiddleware(cast(Any, view.Handler()), workers=admission.REQUEST_THREADS)


async def application(scope: Scope, receive: Receive, send: Send) -> None:
    path = scope.get("path", "")
    if path == "/bare/stream/":
        await broadcast.stream(send)
    elif path == "/bare/ring/":
        await broadcast.ring(send)
    elif path.startswith("/bare/"):
        await wsgi_bridge.serve(scope, receive, send, _django, admission.PLAY_LANE)
    else:
        await asgi.application(scope, receive, send)
