"""The rule sets as data: their capabilities, spends, options and numeric limits."""
