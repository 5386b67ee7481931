"""The coin game's part of the coach."""

from zoocafe.text.messages import message


def moment(table):
    return message("moment.call", left=table.rounds_left)


def in_words(table, move):
    return message("move.call")


def reasons(table, me, move):
    return []
