"""Routes a contestant's mail, which may hold a move or an entry, commands, and a remark."""

from bot.commands.from_players.by_mail import ask_again, carry_out_confirmed, obey
from bot.commands.from_players.lines import confirms, requests_in
from bot.commands.player.enquiries import Enquiry, answer_enquiry
from bot.intake.contestant_mail import ContestantMail, read_confirmation, read_contestant_mail
from bot.intake.passing_on import pass_on, pass_on_if_needed, prefaced
from bot.referee.entries import take_entry, takes_no_entries
from bot.referee.episodes import seat_of
from bot.referee.newcomers import take_answers
from bot.referee.player_mail import write_to
from bot.referee.reply import Handled, Reply
from bot.referee.turns import take_move
from bot.store.models import Token
from bot.store.work import Work


def answer_contestant(work: Work, reply: Reply, token: Token) -> Handled:
    if token.pending and confirms(reply.words) and _confirm(work, reply, token):
        return Handled.OBEYED
    why: Enquiry = "help" if token.role == "public" else "status"  # a call voided by a restore
    return _read_and_answer(work, reply, token, why)


def answer_without_token(work: Work, reply: Reply, why: Enquiry) -> Handled:
    """A stranger's or a host's words are not passed on, so only their commands are read."""
    if reply.person and reply.mail.sender not in work.config.bot.hosts:
        return _read_and_answer(work, reply, None, why)
    if requests := requests_in(reply.words, reply.subject)[0]:
        return obey(work, reply, requests, None)
    return _tell_where_they_stand(work, reply, why)


def _confirm(work: Work, reply: Reply, token: Token) -> bool:
    """The parting words of someone who is being forgotten are erased with the rest."""
    mail = read_confirmation(work, reply, token)
    is_forgotten = (token.pending or {}).get("name") == "forget"
    is_for_a_host = mail.reading.remark and reply.person and not is_forgotten
    with prefaced(work, reply, pass_on(work, mail) if is_for_a_host else None):
        return carry_out_confirmed(work, reply, token)


def _read_and_answer(work: Work, reply: Reply, token: Token | None, why: Enquiry) -> Handled:
    mail = read_contestant_mail(work, reply, token)
    preface = pass_on_if_needed(work, mail)
    with prefaced(work, reply, preface):
        handled = _answer(work, mail, why, has_preface=bool(preface))
    return Handled.ANSWERED if preface and handled is Handled.IGNORED else handled


def _answer(work: Work, mail: ContestantMail, why: Enquiry, has_preface: bool) -> Handled:
    """The first case that fits."""
    if mail.requests:
        return _move_and_obey(work, mail)
    if mail.token and mail.token.pending:  # we asked them to confirm a command, and they did not
        ask_again(work, mail.reply, mail.token)
        return Handled.ANSWERED
    if mail.is_talk and not _needs_an_answer(mail, has_preface):
        return Handled.IGNORED
    if mail.can_move:
        return _move(work, mail)
    return _tell_where_they_stand(work, mail.reply, why)


def _needs_an_answer(talk: ContestantMail, has_preface: bool) -> bool:
    """Whether its writer should hear what we hold, or still want, of them."""
    if talk.situation.is_awaited or (talk.situation.is_open and has_preface):
        return True
    return talk.reading.remark and _answers_a_void_question(talk.reply, talk.token)


def _answers_a_void_question(reply: Reply, token: Token | None) -> bool:
    """A call that a restore voided, or a question to a seat that has gone to another."""
    if token is None or token.episode is None:
        return token is not None and token.role == "public"
    had_a_seat = token.role == "player" and not token.episode.crowd
    return had_a_seat and not seat_of(token.episode, reply.sender)


def _move_and_obey(work: Work, mail: ContestantMail) -> Handled:
    moved = _move(work, mail) if mail.can_move and not mail.reading.has_no_move else None
    obeyed = obey(work, mail.reply, mail.requests, mail.token)
    return Handled.PLAYED if moved is Handled.PLAYED else obeyed


def _move(work: Work, mail: ContestantMail) -> Handled:
    assert mail.token and mail.token.episode
    reply, token, episode = mail.reply, mail.token, mail.token.episode
    seat = seat_of(episode, reply.sender)
    if takes_no_entries(episode) and not (seat and mail.is_talk and not mail.situation.is_open):
        return take_answers(work, reply, mail.for_the_referee(), token, seat)
    if seat is None and token.role == "player":  # their seat has since gone to another
        return answer_enquiry(work, reply, "status")
    if seat is None:
        return take_entry(work, reply, mail.for_the_referee(), episode, token.role == "entrant")
    if mail.is_talk and not mail.situation.is_open:
        write_to(work, episode, seat, "status", answering=reply.mail.message_id)
        return Handled.ANSWERED
    return take_move(work, reply, mail.for_the_referee(), token, seat)


def _tell_where_they_stand(work: Work, reply: Reply, why: Enquiry) -> Handled:
    if reply.person and not reply.person.subscribed:
        return obey(work, reply, [], None)  # which offers to subscribe them again
    return answer_enquiry(work, reply, why)
