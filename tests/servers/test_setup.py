import pytest

from bot.mail.oauth.consent import Client, Grant
from tests.support.command import buzzpost
from tests.support.mailstack import MailStack
from tests.support.terminal import at_a_terminal
from tests.support.token_server import TokenServer

pytestmark = pytest.mark.servers


async def test_init_then_check(mailstack, tmp_path):
    flags = {
        "--address": "new-dealer@example.test",
        "--host": "host@example.test",
        "--list": "games@example.test",
        "--server": mailstack.host,
        "--imap-port": mailstack.ports["imaps"],
        "--smtp-port": mailstack.ports["submission"],
        "--smtp-security": "starttls",
        "--ca-file": mailstack.ca,
        "--password-file": mailstack.password_file,
    }
    code, said = await buzzpost("init", *(f"{k}={v}" for k, v in flags.items()), cwd=tmp_path)
    assert code == 0, said
    code, said = await buzzpost("check", cwd=tmp_path)
    assert code == 0, said
    assert "A mail to new-dealer@example.test arrived" in said
    assert "ok      Plus addresses: A mail to new-dealer+" in said


async def test_check_by_xoauth2_with_a_token_that_is_refused_at_first(tmp_path):
    """Dovecot compares a bearer token with the password, and checks Postfix's logins too."""
    stack = MailStack()
    conf = stack.dir / "dovecot.conf"
    conf.write_text(conf.read_text().replace("= plain login", "= xoauth2"))
    with stack, TokenServer() as provider:
        provider.mishaps = [(200, {"access_token": stack.password, "expires_in": 3600})] * 2
        stale = Grant(client=Client(id="x"), refresh_token="x", access_token="x", expires_at=2**40)
        text = (
            '[bot]\naddress = "a@example.test"\nhosts = "b@example.test"\nlist = "c@example.test"'
        )
        for section, port in (("imap", "imaps"), ("smtp", "smtps")):
            (tmp_path / section).write_text(stale.model_dump_json())
            text += f"""
                [{section}]
                host = "{stack.host}"
                port = {stack.ports[port]}
                ca_file = "{stack.ca}"
                [{section}.oauth]
                provider = "google"
                token_file = "{section}"
                token_url = "{provider.url}/token"
            """
        (tmp_path / "buzzpost.toml").write_text(text)
        code, said = await buzzpost("check", cwd=tmp_path)
    assert code == 0, said
    assert provider.mishaps == []


async def test_init_at_a_terminal_mends_the_certificate_and_the_password(mailstack, tmp_path):
    answers = [
        ("The bot's address", "typed-dealer@example.test"),
        ("Your own address", "host@example.test"),
        ("mailing list", ""),
        ("Who hosts", ""),
        ("The IMAP server", mailstack.host),
        ("The SMTP server", ""),
        ("The IMAP port", mailstack.ports["imaps"]),
        ("The SMTP port", mailstack.ports["smtps"]),
        ("time zone", ""),
        ("The password of typed-dealer@example.test", "hunter2"),
        ("certificate or CA", "absent.pem"),
        ("Cannot read", mailstack.ca),
        ("Type it again", mailstack.password),
    ]
    code, screen = await at_a_terminal("init", answers=answers, cwd=tmp_path)
    assert code == 0, screen
    assert "A mail to typed-dealer@example.test arrived" in screen and "open quiz" in screen
    public = screen + (tmp_path / "buzzpost.toml").read_text()
    assert "hunter2" not in public and mailstack.password not in public
    assert (tmp_path / "buzzpost.password").stat().st_mode & 0o777 == 0o600
