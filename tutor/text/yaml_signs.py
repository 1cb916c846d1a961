"""Reads the full-width signs of a Chinese keyboard where YAML needs its own: `放行：[0，15]`.

In a sentence the same signs are punctuation, and stay as they are. A colon with no space after it,
as in `{mean:[0, 1]}`, is read likewise: YAML allows it, but LibYAML does not.
"""

import re

from tutor.text.cjk import has_cjk

SIGNS = "：，、；［］【】｛｝－"
_TIGHT_COLON = re.compile(r":[\[\]{},]")
_BRACKETS = dict(zip("［］【】｛｝", "[][]{}", strict=True))
_DASHES = re.compile(r" *(?:[-－] +)*")
_KEY = re.compile(r"""(?:'[^']*'|"[^"]*"|[^\s#'"\[{][^\[{｛]*?):(?=\s|$)\s*""")
_FULL_WIDTH_KEY = re.compile(r"""([^\s#'"\[{：][^\[{：]*?)\s*：\s*""")
_OPENS = re.compile(r"[\[{｛]|[［【]\s*[-−\d［【\[]")
_FLOW_TOKEN = re.compile(r"""(?<![^\s\[{,，：])(?:(?:'[^']*')+|"[^"]*")|(?<!\S)#.*|.""")
_NEXT_KEY = re.compile(r"\s*([\w ]+)[:：]")


def _flow(text: str, opened: list[str]) -> str:
    """One line of a bracketed list or mapping. `opened` holds the brackets that are still open."""
    # Beside real commas, these two are part of a name.
    separators = ("，",) if "," in text else ("，", "、", "；")
    read = []
    in_value = in_sentence = False  # after a key's colon; and after CJK text there
    for found in _FLOW_TOKEN.finditer(text):
        token, inner = found[0], opened[-1] if opened else ""
        is_tight = token == ":" and _TIGHT_COLON.match(text, found.start())
        if token in separators and inner:
            next_key = _NEXT_KEY.match(text, found.end())
            if inner == "[" or (next_key and (next_key[1].isascii() or not in_sentence)):
                token = ","
        elif (token == "：" and inner == "{" and not in_value) or (inner and is_tight):
            token = ": "
        elif token in _BRACKETS and (not in_sentence or token in "｛｝"):
            is_label = token in "【】" and inner == "{" and not _OPENS.match(text, found.start())
            token = token if is_label else _BRACKETS[token]
        if token in ("[", "{"):
            opened.append(token)
        elif token in ("]", "}") and opened:
            opened.pop()
        if token in ("[", "{", ","):
            in_value = in_sentence = False
        elif in_value:
            in_sentence = in_sentence or has_cjk(token)
        else:
            in_value = token.startswith(":")
        read.append(token)
    return "".join(read)


def _key(text: str) -> tuple[str, str]:
    """A line's key with its colon, if it has one, and the rest."""
    if found := _KEY.match(text):
        return found[0], text[found.end() :]
    if found := _FULL_WIDTH_KEY.match(text):
        rest = text[found.end() :]
        if found[1].isascii() or _OPENS.match(rest) or not has_cjk(rest.partition(" #")[0]):
            return f"{found[1]}: ", rest
    return "", text


def with_ascii_signs(yaml: str) -> str:
    """The YAML with ASCII signs in its structure. Every line keeps its number."""
    if (yaml.isascii() or set(SIGNS).isdisjoint(yaml)) and not _TIGHT_COLON.search(yaml):
        return yaml
    lines: list[str] = []
    opened: list[str] = []
    text_from: int | None = None  # lines indented this far go on with a text above
    for line in yaml.split("\n"):
        indent = len(line) - len(line.lstrip())
        if opened:
            line = _flow(line, opened)
        elif line.strip() and (text_from is None or indent < text_from):
            dashes = _DASHES.match(line)
            column = dashes.end() if dashes else 0
            key, rest = _key(line[column:])
            text_from = None
            if _OPENS.match(rest):
                rest = _flow(rest, opened)
            elif rest and not rest.startswith("#"):
                text_from = column + 1 if key else column
            line = line[:column].replace("－", "-") + key + rest
        lines.append(line)
    return "\n".join(lines)
