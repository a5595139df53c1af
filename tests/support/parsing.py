"""Reading a mail straight from its bytes."""

from bot.mail.message import Incoming
from bot.reading import reply
from bot.reading.body.questions import Questions
from bot.reading.parsed import ParsedMail


def parsed(raw, sent=()):
    return ParsedMail(Incoming(raw), sent)


def own_words_of(raw, sent=(), asks=None):
    return parsed(raw, sent).words_under(Questions(asks or {}))


def read_mail(raw, asks, held, sent=(), names=(), endings=()):
    return reply.read_mail(parsed(raw, sent), asks, held, names, endings)
