"""Rules a free-text answer right, wrong or doubtful. It does not raise, whatever was typed.

Start at `checks.judge`. `words` splits text, `spelling` compares two words, and `alignment` pairs
an accepted answer's words with the given ones. `missing_words` and `extra_words` rule on what is
left unpaired, `person_names` on names, and `exact` on titles and lyrics. `meaning` then checks
that ruling against the `thesaurus`.
"""
