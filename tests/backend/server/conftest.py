import pytest

from inktrace.server.app import create_app
from inktrace.server.service import Service


@pytest.fixture
def service(bundle, checker):
    service = Service(bundle)
    service.load(lambda _: checker)
    return service


@pytest.fixture
def client(service):
    return create_app(service).test_client()
