import asyncio
import logging
import threading
import traceback

import pytest
from pydantic import ValidationError

from bot.config.servers import OAuth
from bot.errors import Outage, UserError
from bot.mail.imap.client import Mailbox
from bot.mail.oauth import provider as oauth_provider
from bot.mail.oauth.consent import Client, read_grant
from bot.mail.oauth.provider import Consent
from bot.mail.smtp.client import Sender
from tests.support.scripted import ScriptedImap, ScriptedSmtp
from tests.support.token_server import (
    CLIENT_ID,
    CLIENT_SECRET,
    USER,
    TokenImap,
    TokenServer,
    TokenSmtp,
)

CLIENT = Client(id=CLIENT_ID, secret=CLIENT_SECRET)
NEARLY_OVER = 120


class Account:
    def __init__(self, provider, scripted, folder):
        self.provider, self._scripted = provider, scripted
        self.file = folder / "token"
        urls = {f"{name}_url": f"{provider.url}/{name}" for name in ("authorize", "token")}
        self.oauth = OAuth(provider="google", token_file=self.file, **urls)

    def consent(self, life=3600):
        self.provider.life = life
        consent = Consent(self.oauth, CLIENT, USER)
        grant = consent.redeem(consent.code_in(self.provider.allow(consent.link)))
        self.file.write_text(grant.model_dump_json())
        self.provider.life = 3600

    async def log_in(self, kind, security="none", **changes):
        answers = changes.pop("answers", {})
        server = await self._scripted(kind, security, **answers)
        server.provider = self.provider
        config = server.config(oauth=self.oauth, password_env="UNSET", **changes)
        if issubclass(kind, ScriptedImap):
            client = await Mailbox.open(config, 30)
        else:
            client = Sender(config, USER, 30)
            await client.connect()
        await client.close()
        return server

    async def failure(self, kind, expected, **changes):
        with pytest.raises(UserError) as caught:
            await self.log_in(kind, **changes)
        assert caught.type is expected
        assert "SECRET" not in "".join(traceback.format_exception(caught.value, limit=0))
        return str(caught.value)


@pytest.fixture
def account(scripted, tmp_path, caplog):
    caplog.set_level(logging.DEBUG)
    with TokenServer() as provider:
        yield Account(provider, scripted, tmp_path)
    logged = " ".join(record.getMessage() for record in caplog.get_records("call"))
    assert "SECRET" not in logged and "dXNlcj1" not in logged  # "user=", in base64


either = pytest.mark.parametrize("kind", [TokenImap, TokenSmtp])


@either
@pytest.mark.parametrize("security", ["tls", "starttls"])
async def test_a_live_token_is_used_as_it_is_and_only_inside_tls(account, kind, security):
    account.consent()
    server = await account.log_in(kind, security)
    assert (server.count("XOAUTH2"), account.provider.renewals) == (1, 0)
    assert not any("XOAUTH2" in line for line in server.heard_in_clear)


@either
@pytest.mark.parametrize("rotates", [True, False])
async def test_a_token_is_renewed_before_it_expires_time_after_time(account, kind, rotates):
    account.consent(NEARLY_OVER)
    account.provider.life, account.provider.rotates = NEARLY_OVER, rotates
    for _ in range(3):
        assert (await account.log_in(kind)).count("XOAUTH2") == 1
    assert account.provider.renewals == 3
    assert {read_grant(account.file).refresh_token} == account.provider.refresh_tokens
    assert account.file.stat().st_mode & 0o777 == 0o600
    assert list(account.file.parent.iterdir()) == [account.file]


async def test_logins_at_once_share_one_renewal(account):
    account.consent(NEARLY_OVER)
    await asyncio.gather(*(account.log_in(kind) for kind in [TokenImap, TokenSmtp] * 3))
    assert account.provider.renewals == 1


async def test_a_renewal_leaves_the_loop_free_and_outlives_a_cancelled_login(account):
    account.consent(NEARLY_OVER)
    asked, go_on = threading.Event(), threading.Event()
    account.provider.before_answering = lambda: (asked.set(), go_on.wait(30))
    login = asyncio.create_task(account.log_in(TokenImap))
    assert await asyncio.to_thread(asked.wait, 30)
    assert login.cancel()
    assert account.provider.renewals == 0
    go_on.set()
    await account.log_in(TokenSmtp)
    assert account.provider.renewals == 1


@either
async def test_a_token_that_dies_early_is_replaced(account, kind):
    account.consent()
    account.provider.access_tokens.clear()
    assert (await account.log_in(kind)).count("XOAUTH2") == 2


@either
@pytest.mark.parametrize("life", [3600, NEARLY_OVER])
async def test_withdrawn_consent_is_named_and_a_new_one_is_taken_up(account, kind, life):
    account.consent(life)
    account.provider.withdraw()
    assert await account.failure(kind, UserError) == (
        "Consent to use the mailbox has been withdrawn, or has expired "
        "(invalid_grant, AADSTS70000). Run `buzzpost authorize` again."
    )
    account.consent()
    await account.log_in(kind)


@either
async def test_consent_from_another_account(account, kind):
    account.consent()
    message = await account.failure(kind, UserError, user="other@example.test")
    assert "refused a fresh OAuth2 token for other@example.test" in message
    assert account.provider.renewals == 1


@pytest.mark.parametrize(
    ("kind", "refusal"), [(TokenImap, "TAG NO [UNAVAILABLE] later"), (TokenSmtp, "454 later")]
)
async def test_a_mail_server_that_cannot_check_tokens_for_now(account, kind, refusal):
    account.consent()
    assert "for now" in await account.failure(kind, Outage, answers={"accepted": refusal})


@pytest.mark.parametrize("kind", [ScriptedImap, ScriptedSmtp])
async def test_a_server_without_oauth(account, kind):
    account.consent()
    assert "does not offer OAuth2" in await account.failure(kind, UserError)


@pytest.mark.parametrize(
    "mishap",
    [
        None,
        (503, {"error": "invalid_grant"}),
        (429, {"error": {"message": "SECRET"}}),
        (400, {"error": "temporarily_unavailable"}),
        (307, ""),
        (200, "<html>Sign in to this network, SECRET</html>"),
        (200, {"refresh_token": "SECRET"}),
        (200, {"access_token": ["SECRET"]}),
        (200, {"access_token": "SECRET", "expires_in": "soon"}),
    ],
)
async def test_a_passing_failure_costs_nothing(account, mishap):
    account.consent(NEARLY_OVER)
    before = account.file.read_bytes()
    account.provider.mishaps = [mishap]
    assert "authorize" not in await account.failure(TokenImap, Outage)
    assert account.file.read_bytes() == before
    await account.log_in(TokenImap)


async def test_a_silent_provider_is_an_outage(account, monkeypatch):
    account.consent(NEARLY_OVER)
    monkeypatch.setattr(oauth_provider, "TIMEOUT_SECONDS", 0.05)
    go_on = threading.Event()
    account.provider.before_answering, account.provider.mishaps = lambda: go_on.wait(30), [None]
    assert "cannot be reached" in await account.failure(TokenSmtp, Outage)
    go_on.set()


async def test_a_changed_client_secret(account):
    account.consent(NEARLY_OVER)
    account.provider.client_secret = "another"
    assert "(invalid_client). Check its ID and secret" in await account.failure(
        TokenImap, UserError
    )


@pytest.mark.parametrize("content", [None, "", "[]", '{"refresh_token": "SECRET"}'])
async def test_a_missing_or_damaged_token_file(account, content):
    if content is not None:
        account.file.write_text(content)
    assert "Run `buzzpost authorize`" in await account.failure(TokenSmtp, UserError)


def test_a_code_is_of_no_use_to_another_request(account):
    ours, other = Consent(account.oauth, CLIENT, USER), Consent(account.oauth, CLIENT, USER)
    address = account.provider.allow(ours.link)
    with pytest.raises(UserError, match="another link"):
        other.code_in(address)
    with pytest.raises(UserError, match="invalid_grant"):
        other.redeem(ours.code_in(address))


def test_consent_without_a_refresh_token_is_refused(account):
    account.provider.mishaps = [(200, {"access_token": "SECRET", "expires_in": 3600})]
    with pytest.raises(UserError, match="no refresh token"):
        account.consent()


@pytest.mark.parametrize("key", ["authorize_url", "token_url", "redirect_url"])
def test_endpoints_are_https_except_on_loopback(key):
    for url in ("https://example.test/t", "http://localhost:8/t", "http://[::1]/t"):
        assert getattr(OAuth(provider="google", **{key: url}), key) == url
    for url in (
        "http://example.test/t",
        "http://localhost.example.test/",
        "http://example.test\\@localhost/",
        "ftp://localhost/",
        "example.test/t",
        "https://",
    ):
        with pytest.raises(ValidationError, match="only for this machine"):
            OAuth(provider="google", **{key: url})


async def test_new_consent_is_not_advised_where_smtp_is_switched_off(account):
    account.consent()
    answers = {
        "EHLO": "250-hello\n250 AUTH XOAUTH2",
        "AUTH": "535 5.7.139 Authentication unsuccessful, SmtpClientAuthentication is disabled",
    }
    said = await account.failure(ScriptedSmtp, UserError, answers=answers)
    assert "5.7.139" in said and "another provider" in said and "authorize" not in said
    assert account.provider.renewals == 0
