import pytest

from backend.server.described import client_of
from inktrace.server.app import create_app
from inktrace.server.service import Service


@pytest.fixture
def service(bundle, checker):
    service = Service(bundle)
    service.load(lambda _: checker)
    return service


@pytest.fixture
def client(service):
    return client_of(create_app(service))
