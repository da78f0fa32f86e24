"""Numbers in words, such as `three`, `twenty-four` and `half a dozen`."""

from fizzle.core.language.tokens.reader import Phrases

_TO_NINETEEN = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_GROUPS = {"single": 1, "lone": 1, "pair of": 2, "couple of": 2, "brace of": 2, "trio of": 3, "half dozen": 6}


def _numbers() -> dict[str, int]:
    small = {word: number for number, word in enumerate(_TO_NINETEEN.split(), 1)}
    digits = {word: number for word, number in small.items() if number < 10}
    numbers = small | {"dozen": 12, "a dozen": 12, "half a dozen": 6, "half-dozen": 6, "a half-dozen": 6}
    for tens, word in enumerate(_TENS.split(), 2):
        numbers[word] = 10 * tens
        for digit, number in digits.items():
            numbers[f"{word} {digit}"] = numbers[f"{word}-{digit}"] = 10 * tens + number
    for digit, number in digits.items():
        numbers[f"{digit} dozen"] = numbers[f"{number} dozen"] = 12 * number
    for group, number in _GROUPS.items():
        numbers[group] = numbers[f"a {group}"] = numbers[f"one {group}"] = number
    return numbers


NUMBER_WORDS = Phrases(_numbers())
