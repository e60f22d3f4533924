"""msgspec's reasons for refusing a command, as sentences that a player can act on."""

import re

_SORTS = {
    "int": "a whole number",
    "float": "a number",
    "str": "text",
    "bool": "true or false",
    "array": "a list",
}
_REASONS = [
    (r"Expected `str` of length <= (\d+)", "{it} is too long: {0} characters at most."),
    (r"Expected `array` of length <= (\d+)", "There are too many {field}: {0} at most."),
    (r"Expected `\w+` of length >= (\d+)", "{it} cannot be empty."),
    (r"Expected `\w+` <= (\S+)", "{it} can be {0} at most."),
    (r"Expected `\w+` >= (\S+)", "{it} must be at least {0}."),
    (r"Object missing required field `(.*)`", "That needs a value for “{0}”."),
    (r"Object contains unknown field `(.*)`", "That command has no field called “{0}”."),
    (r"Invalid (?:enum )?value (.*)", "{it} cannot be {0}."),
]


def in_plain_words(error: str) -> str:
    reason, _, path = error.partition(" - at `")
    field = "".join(re.findall(r"\.(\w+)", path)[-1:]).replace("_", " ")
    place = re.search(r"\[(\d+)\]`$", path)
    it = (
        f"Number {int(place[1]) + 1} of the {field}"
        if place
        else f"“{field.capitalize()}”"
        if field
        else "A command"
    )
    for pattern, sentence in _REASONS:
        if found := re.fullmatch(pattern, reason, re.DOTALL):
            return sentence.format(*(part[:60] for part in found.groups()), it=it, field=field)
    if found := re.match(r"Expected `(\w+).*`, got", reason):
        return f"{it} must be {_SORTS.get(found[1], 'a JSON object')}."
    return f"{it} is not written as the table expects."
