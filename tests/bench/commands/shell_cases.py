"""What is run for each shell command, and the servers on loopback that some of them need."""

import asyncio
from contextlib import ExitStack, contextmanager
from functools import partial
from threading import Thread

from bot.clock import Clock
from bot.questions.export import as_csv, as_xlsx
from bot.setup.authorize import SECRET_VARIABLE
from bot.sheets.writing import xlsx_of
from bot.simulate.demo.server import MailServer
from bot.simulate.demo.studio import BOT, HOST
from tests.bench.commands import inputs
from tests.bench.commands.by_shell import Shell, jsonl
from tests.bench.commands.stage import CAST
from tests.support import clients
from tests.support.token_server import CLIENT_ID, CLIENT_SECRET, USER, TokenServer
from tests.support.trivia_server import TriviaServer, item
from tests.support.turns import QUESTIONS_MAIL

READ = Shell("read Paris,42", says="Paris")
JUDGE = Shell("judge Austria --answer Australia")
STATUS = Shell("host status")
_REPLY = {"ask": {"kind": "tossup"}, "text": "I think it's Paris, 42"}
_ANSWER = {"answers": ["patella"], "given": "the kneecap"}
_OAUTH = """
[{section}]
host = "127.0.0.1"
[{section}.oauth]
provider = "google"
authorize_url = "{url}/authorize"
token_url = "{url}/token"
"""
_FILLS = {"questions": "questions", "league": "careers", "members": "members"}
_BANKS = {
    "CSV": as_csv,
    "XLSX": as_xlsx,
    "Open Trivia DB": inputs.open_trivia_db,
    "OpenTriviaQA": inputs.open_trivia_qa,
}


class Servers:
    def __init__(self, mail, tokens, trivia):
        self.mail, self.tokens, self.trivia = mail, tokens, trivia

    def allow(self, process):
        link = next(
            word for line in process.stdout for word in line.split() if "/authorize?" in word
        )
        return f"{self.tokens.allow(link)}\n"


@contextmanager
def servers():
    loop, mail, trivia = asyncio.new_event_loop(), MailServer(Clock()), TriviaServer(Clock())
    trivia.items = [item(n) for n in range(50)]

    def wait(job):
        asyncio.run_coroutine_threadsafe(job, loop).result()

    with ExitStack() as stack:
        Thread(target=loop.run_forever, daemon=True).start()
        stack.callback(loop.call_soon_threadsafe, loop.stop)
        wait(mail.start())
        stack.callback(lambda: wait(mail.stop()))
        for each in (BOT, HOST, *CAST):
            wait(mail.add_user(each.addr_spec))
        yield Servers(
            mail, stack.enter_context(TokenServer()), stack.enter_context(trivia.serving())
        )


def shell_cases(size, servers):
    """By title, which starts with the command. Of several steps, only the last is timed."""
    mail, many, few = servers.mail, size.questions // 50, size.members // 20
    ports = f"--imap-port {mail.imap_port} --smtp-port {mail.smtp_port}"
    oauth = "".join(_OAUTH.format(section=s, url=servers.tokens.url) for s in ("imap", "smtp"))
    oauth = f'[bot]\naddress = "{USER}"\nhosts = "{HOST.addr_spec}"\n{oauth}'
    record = Shell("record net-poker 1", keeps="record.json")
    thread = clients.gmail_plain("Paris, 42", QUESTIONS_MAIL * few)
    cases = {
        "`init`": Shell(
            f"init --force --address {BOT.addr_spec} --host {HOST.addr_spec} --server {mail.HOST} "
            f"{ports} --security none --password-file password"
        ),
        "`password`": Shell("password", f"{mail.PASSWORD}\n"),
        "`authorize`": Shell(
            f"authorize --client-id {CLIENT_ID}",
            servers.allow,
            files={"buzzpost.toml": oauth.encode()},
            env={SECRET_VARIABLE: CLIENT_SECRET},
        ),
        "`check`": Shell("check"),
        "`run`, until it is reading": Shell("run", _stop_once_reading),
        "`run --once`, with a mail to send": [Shell("host tell Ann: Hello."), Shell("run --once")],
        "`host status`": STATUS,
        "`host open`": Shell("host open dealers-choice", adds={"episodes": 1}),
        "`backup`": Shell("backup copy.db", writes="copy.db"),
        "`demo`": Shell("demo high-survivor --seed 1"),
        "`rehearse`, episodes": Shell(f"rehearse net-poker --episodes {few}", given=few),
        "`odds`": Shell("odds"),
        "`read --jsonl`, replies": Shell("read --jsonl", jsonl(_REPLY, many), says="Paris"),
        "`read --file`, a thread": Shell(
            "read --file m.eml", files={"m.eml": thread}, given=few, says="Paris"
        ),
        "`judge --jsonl`, answers": Shell("judge --jsonl", jsonl(_ANSWER, many), says="right"),
        "`record`": record,
        "`verify`": [record, Shell("verify record.json")],
        "`site`": Shell("site site", writes="site"),
        "`questions fetch`": Shell(
            f"questions fetch --url {servers.trivia.url}", adds={"questions": 50}
        ),
        "`questions import`, 10 more": _whole_bank(as_csv, 10),
        "`questions list`": Shell("questions list", says="voyage 123"),
        "`questions export`": Shell("questions export out.csv", writes="out.csv"),
        "`questions template`": Shell("questions template out.xlsx", writes="out.xlsx"),
        "`league import`, 10 more": _whole_league(10),
        "`league export`": Shell("league export out.csv", writes="out.csv"),
        "`members import`, 10 more": _importing("members", inputs.members(10), 10),
    }
    return {title: case if isinstance(case, list) else [case] for title, case in cases.items()}


def import_cases(size):
    """Files of that size. Each is made when it is called for, and goes into the small database."""
    for name, write in _BANKS.items():
        yield f"`questions import`, {name}", partial(_whole_bank, write, size.questions)
    yield "`league import`, CSV", partial(_whole_league, size.members)
    as_workbook = partial(xlsx_of, "League", widths={})
    yield "`league import`, XLSX", partial(_whole_league, size.members, write=as_workbook)
    members = size.members
    yield "`members import`, CSV", lambda: _importing("members", inputs.members(members), members)


def _stop_once_reading(daemon):
    next((line for line in daemon.stderr if "Buzzpost is reading" in line), None)
    daemon.terminate()


def _bank(write, count):
    return write(list(inputs.questions(count, seed=1, kinds=["choice"])))


def _whole_bank(write, count):
    return _importing("questions", _bank(write, count), count)


def _whole_league(count, **how):
    return _importing("league", inputs.league(count, "Dealer's Choice", **how), count)


def _importing(what, content, rows):
    return Shell(
        f"{what} import sheet", files={"sheet": content}, given=rows, adds={_FILLS[what]: rows}
    )
