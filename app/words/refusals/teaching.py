"""Refusals of the quiz."""

from app.words.catalogue import N_

MESSAGES = {"not_a_quiz_answer": N_("The quiz has no such answer. Start it again from your page.")}
