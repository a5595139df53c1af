"""Talks to an OAuth2 provider through Authlib (RFC 6749, with PKCE from RFC 7636). It blocks.

A failure that may pass raises `Outage`. The provider's own prose is never repeated, since it may
quote a token.
"""

import re
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from http import HTTPStatus
from typing import Any
from urllib.parse import parse_qsl, urlsplit

import requests
from authlib.integrations.base_client import OAuthError
from authlib.integrations.requests_client import OAuth2Session

from bot.config.servers import OAuth
from bot.errors import Outage, UserError
from bot.mail.oauth.consent import Client, Grant

TIMEOUT_SECONDS = 20
USUAL_LIFE_SECONDS = 3600

FOR_NOW = {"temporarily_unavailable", "server_error", "internal_failure"}
NO_CONSENT = {"invalid_grant", "interaction_required", "consent_required", "login_required"}
BAD_CLIENT = {"invalid_client", "unauthorized_client", "deleted_client", "disabled_client"}


@dataclass(frozen=True)
class Provider:
    authorize_url: str
    token_url: str
    scope: str
    extras: dict[str, str]
    """Extra parameters of the consent link."""
    issues_secrets: bool


PROVIDERS = {
    "google": Provider(
        "https://accounts.google.com/o/oauth2/v2/auth",
        "https://oauth2.googleapis.com/token",
        "https://mail.google.com/",
        {"access_type": "offline", "prompt": "consent"},  # so that a refresh token always comes
        issues_secrets=True,
    ),
    "microsoft": Provider(
        "https://login.microsoftonline.com/common/oauth2/v2.0/authorize",
        "https://login.microsoftonline.com/common/oauth2/v2.0/token",
        "https://outlook.office.com/IMAP.AccessAsUser.All https://outlook.office.com/SMTP.Send "
        "offline_access",
        {},
        issues_secrets=False,
    ),
}


class Consent:
    """One request for consent: the link to open, and then the address that it led to."""

    def __init__(self, oauth: OAuth, client: Client, user: str) -> None:
        self._oauth, self._client = oauth, client
        self._verifier = secrets.token_urlsafe(64)
        provider = PROVIDERS[oauth.provider]
        extras: dict[str, Any] = provider.extras | {"login_hint": user}
        with _session(oauth, client) as session:
            self.link, self._state = session.create_authorization_url(
                oauth.authorize_url or provider.authorize_url,
                code_verifier=self._verifier,
                **extras,
            )

    def code_in(self, address: str) -> str:
        query = "".join(address.split()).strip("<>\"'").partition("?")[2].partition("#")[0]
        fields = dict(parse_qsl(query))
        if "error" in fields:
            why = _error_name(fields["error"], fields.get("error_description"))
            raise UserError(
                f"Consent was not given ({why}). Open the link again, and allow access."
            )
        if "code" not in fields:
            raise UserError(
                "That address has no code in it. Copy all of the browser's address bar."
            )
        if fields.get("state") != self._state:
            raise UserError("That address is cut short, or comes from another link. Use this link.")
        return fields["code"]

    def redeem(self, code: str) -> Grant:
        oauth = self._oauth
        refusal = "That address has been used already, or is too old"
        with _explained(oauth, refusal), _session(oauth, self._client) as session:
            answer = session.fetch_token(
                _token_url(oauth), code=code, code_verifier=self._verifier, allow_redirects=False
            )
            if "access_token" in answer and not answer.get("refresh_token"):
                raise UserError(
                    "The provider gave no refresh token, so access would end within the hour. "
                    "Check that the scope allows offline access, and run `buzzpost authorize`."
                )
            return _grant(self._client, answer)


def renew(oauth: OAuth, grant: Grant) -> Grant:
    refusal = "Consent to use the mailbox has been withdrawn, or has expired"
    with _explained(oauth, refusal), _session(oauth, grant.client) as session:
        answer = session.refresh_token(
            _token_url(oauth), grant.refresh_token, allow_redirects=False
        )
        return _grant(grant.client, answer, grant.refresh_token)


def _grant(client: Client, answer: dict[str, Any], old_refresh_token: str = "") -> Grant:
    return Grant(
        client=client,
        refresh_token=answer.get("refresh_token") or old_refresh_token,
        access_token=answer.get("access_token", ""),
        expires_at=answer.get("expires_at") or time.time() + USUAL_LIFE_SECONDS,
    )


def _token_url(oauth: OAuth) -> str:
    return oauth.token_url or PROVIDERS[oauth.provider].token_url


def _session(oauth: OAuth, client: Client) -> OAuth2Session:
    session = OAuth2Session(
        client.id,
        client.secret,
        token_endpoint_auth_method="client_secret_post" if client.secret else "none",
        scope=oauth.scope or PROVIDERS[oauth.provider].scope,
        redirect_uri=oauth.redirect_url,
        code_challenge_method="S256",
        default_timeout=TIMEOUT_SECONDS,
    )
    # Plain HTTP must stay on this machine, whatever proxy the environment names.
    session.trust_env = urlsplit(_token_url(oauth)).scheme == "https"
    session.hooks["response"].append(_raise_if_throttled)
    return session


def _raise_if_throttled(response: requests.Response, **_: object) -> None:
    if response.status_code == HTTPStatus.TOO_MANY_REQUESTS:
        response.raise_for_status()


@contextmanager
def _explained(oauth: OAuth, no_consent: str) -> Iterator[None]:
    server = f"The OAuth2 server {urlsplit(_token_url(oauth)).netloc}"
    fix = "If this lasts, check the network, and token_url if you have set it."
    try:
        yield
    except OAuthError as error:
        raise _refusal(server, error, no_consent) from None
    except requests.exceptions.SSLError:
        raise Outage(f"{server} gave no trusted connection. Check the clock. {fix}") from None
    except requests.HTTPError as error:
        raise Outage(f"{server} answered HTTP {error.response.status_code}. {fix}") from None
    except OSError:
        raise Outage(f"{server} cannot be reached. {fix}") from None
    except (ValueError, TypeError):
        raise Outage(f"{server} answered with something other than a token. {fix}") from None


def _refusal(server: str, error: OAuthError, no_consent: str) -> UserError:
    kind, name = str(error.error), _error_name(error.error, error.description)
    if kind in FOR_NOW:
        return Outage(f"{server} refused for now ({name}). If this lasts, ask who runs it.")
    if kind in NO_CONSENT:
        return UserError(f"{no_consent} ({name}). Run `buzzpost authorize` again.")
    suspect = "ID and secret" if kind in BAD_CLIENT else "registration and scope"
    return UserError(
        f"{server} refused the client ({name}). Check its {suspect} as docs/running/providers.md "
        "describes, and run `buzzpost authorize` again."
    )


def _error_name(error: object, description: object) -> str:
    """The error's standard name and Microsoft's number, without the provider's own text."""
    names = re.findall(r"^[a-z_]{1,40}$", str(error)) + re.findall(r"AADSTS\d+", str(description))
    return ", ".join(names) or "no reason given"
