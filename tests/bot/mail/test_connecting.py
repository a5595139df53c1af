"""IMAP and SMTP must fail alike, and tell the host which key to mend."""

import socket
import traceback
from base64 import b64encode
from dataclasses import dataclass

import pytest

from bot.config import Server
from bot.errors import Outage, UnknownSigner, UserError, WrongPassword
from bot.mail.imap.client import Mailbox
from bot.mail.smtp.client import Sender
from tests.support.certificates import make_certificates
from tests.support.scripted import HANG_UP, PASSWORD, SILENCE, ScriptedImap, ScriptedSmtp

pytestmark = pytest.mark.usefixtures("quiet_logs")

SASL_PLAIN = b64encode(f"\0bot@example.test\0{PASSWORD}".encode()).decode()


@dataclass
class Side:
    name: str
    kind: type
    login: str

    def either(self, imap, smtp):
        return imap if self.name == "imap" else smtp

    async def connect(self, config, timeout=30):
        if self.name == "imap":
            client = await Mailbox.open(config, timeout)
        else:
            client = Sender(config, "bot@example.test", timeout)
            await client.connect()
        await client.close()

    async def failure(self, config, kind, timeout=30):
        with pytest.raises(UserError) as caught:
            await self.connect(config, timeout)
        assert caught.type is kind
        assert PASSWORD not in "".join(traceback.format_exception(caught.value))
        return str(caught.value)


@pytest.fixture(params=["imap", "smtp"])
def side(request):
    if request.param == "imap":
        return Side("imap", ScriptedImap, "LOGIN")
    return Side("smtp", ScriptedSmtp, "AUTH")


def holds_password(lines):
    return any(PASSWORD in line or SASL_PLAIN in line for line in lines)


@pytest.mark.parametrize("security", ["tls", "starttls"])
async def test_the_password_travels_only_inside_tls(side, scripted, security):
    server = await scripted(side.kind, security)
    await side.connect(server.config())
    assert holds_password(server.heard)
    assert not holds_password(server.heard_in_clear)


async def test_no_security_means_no_starttls(side, scripted):
    server = await scripted(side.kind)
    await side.connect(server.config())
    assert (server.count("STARTTLS"), server.count(side.login)) == (0, 1)


async def test_without_starttls_the_password_is_never_sent(side, scripted):
    offer = side.either("* CAPABILITY IMAP4rev1\nTAG OK", "250-hello\n250 AUTH PLAIN")
    server = await scripted(side.kind, "starttls", CAPABILITY=offer, EHLO=offer)
    assert f"{side.name}.security" in await side.failure(server.config(), UserError)
    assert server.heard
    assert not holds_password(server.heard)


@pytest.mark.parametrize(
    ("imap", "smtp", "kind"),
    [("TAG BAD no", "502 no", UserError), ("TAG NO [UNAVAILABLE] later", "454 later", Outage)],
)
async def test_a_refused_starttls_ends_the_attempt(side, scripted, imap, smtp, kind):
    server = await scripted(side.kind, "starttls", STARTTLS=side.either(imap, smtp))
    await side.failure(server.config(), kind)
    assert not holds_password(server.heard)


@pytest.mark.parametrize("security", ["tls", "starttls"])
async def test_an_untrusted_certificate(side, scripted, security):
    server = await scripted(side.kind, security)
    assert f"{side.name}.ca_file" in await side.failure(server.config(ca_file=None), UnknownSigner)
    assert not holds_password(server.heard)


@pytest.mark.parametrize("security", ["tls", "starttls"])
async def test_a_certificate_for_another_name(side, scripted, security, tmp_path):
    make_certificates(tmp_path, "DNS:other.example.test")
    server = await scripted(side.kind, security, certificates=tmp_path)
    assert f"Set {side.name}.host" in await side.failure(server.config(), UserError)
    assert not holds_password(server.heard)


@pytest.mark.parametrize("text", [None, "", "not a certificate"])
async def test_an_unreadable_ca_file(side, scripted, tmp_path, text):
    if text is not None:
        (tmp_path / "ca.pem").write_text(text)
    config = (await scripted(side.kind, "tls")).config(ca_file=tmp_path / "ca.pem")
    assert f"{side.name}.ca_file" in await side.failure(config, UserError)


async def test_tls_to_a_plain_port(side, scripted):
    config = (await scripted(side.kind)).config(security="tls")
    assert f'{side.name}.security = "starttls"' in await side.failure(config, UserError)


async def test_starttls_to_a_tls_port(side, scripted):
    config = (await scripted(side.kind, "tls")).config(security="starttls")
    assert f"{side.name}.security" in await side.failure(config, Outage, timeout=0.2)


async def test_the_other_protocols_port(side, scripted):
    server = await scripted(side.either(ScriptedSmtp, ScriptedImap))
    assert f"does not speak {side.name.upper()}" in await side.failure(server.config(), UserError)


async def test_a_closed_port(side, monkeypatch):
    monkeypatch.setenv("BUZZPOST_PASSWORD", PASSWORD)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        config = Server(host="127.0.0.1", port=closed.getsockname()[1])
        assert f"{side.name}.port" in await side.failure(config, Outage)


@pytest.mark.parametrize(
    ("error", "kind"), [(socket.gaierror(), Outage), (UnicodeError("label empty"), UserError)]
)
async def test_a_name_that_cannot_be_looked_up(side, scripted, monkeypatch, error, kind):
    def look_up(*_):
        raise error

    config = (await scripted(side.kind)).config(host="localhost")
    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    assert f"{side.name}.host" in await side.failure(config, kind)


async def test_a_wrong_password_is_tried_once_and_never_repeated_to_the_host(side, scripted):
    refusal = side.either(f"TAG NO {PASSWORD} is wrong", f"535 {PASSWORD} is wrong")
    server = await scripted(side.kind, **{side.login: refusal})
    assert f"{side.name}.password_env" in await side.failure(server.config(), WrongPassword)
    assert server.count(side.login) == 1


async def test_a_login_refused_for_now(side, scripted):
    refusal = side.either("TAG NO [UNAVAILABLE] later", "454 4.7.0 later")
    server = await scripted(side.kind, **{side.login: refusal})
    assert "for now" in await side.failure(server.config(), Outage)


async def test_a_server_that_takes_no_passwords(side, scripted):
    offer = side.either(
        "* CAPABILITY LOGINDISABLED AUTH=XOAUTH2\nTAG OK", "250-hi\n250 AUTH XOAUTH2"
    )
    server = await scripted(side.kind, "tls", CAPABILITY=offer, EHLO=offer)
    assert "does not take a password" in await side.failure(server.config(), UserError)
    assert not holds_password(server.heard)


async def test_a_server_too_busy_to_greet(side, scripted):
    server = await scripted(side.kind, greeting=side.either("* BYE too busy", "421 too busy"))
    assert "too busy" in await side.failure(server.config(), Outage)


@pytest.mark.parametrize("fault", [SILENCE, HANG_UP])
@pytest.mark.parametrize("step", range(4))
async def test_a_server_that_dies_at_any_step(side, scripted, step, fault):
    steps = ["greeting", side.either("CAPABILITY", "EHLO"), "STARTTLS", side.login]
    server = await scripted(side.kind, "starttls", **{steps[step]: fault})
    timeout = 0.3 if fault == SILENCE else 3600
    assert str(server.port) in await side.failure(server.config(), Outage, timeout)
