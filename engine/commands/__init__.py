"""The commands that change a game. Pass one to `apply`; `registry` lists them all.

Each has a unique `kind`, so that commands of different types are never equal and any command can be
decoded. Its `run` method updates a `Transaction`, or raises `Refusal`.
"""
