"""Remove secrets from text before it goes to a model or into a record.

Every pattern starts at a boundary and never gives back what it took, so the time is linear in the text.
"""

import re

from ruledout.text.late_regex import late

REDACTED = "[redacted]"

_PRIVATE_KEY = late(
    r"-----BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----"
    r"(?:(?>(?s:.*?)-----(?=[BE]))END [A-Z0-9 ]{0,40}-----"
    r"|(?>(?:(?>(?:\s++|\\n)+)[A-Za-z0-9+/=]{16,}+)*))"  # pasted without its end
)
_KEY_FORMATS = (
    r"sk-(?=[\w-]{0,200}?[A-Z0-9]\w{11})[\w-]{20,}+",  # OpenAI, Anthropic, OpenRouter
    r"(?:[sr]k_(?:live|test)|whsec)_\w{16,}+",  # Stripe
    r"(?:gh[pousr]|github_pat)_\w{20,}+",
    r"gl(?:pat|rt|dt|ptt|cbt)-[\w.-]{20,}+",  # GitLab
    r"(?:xox[a-z]|xapp)-[\w-]{10,}+",  # Slack
    r"(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16}\b",  # AWS
    r"(?:AIza|ya29\.|GOCSPX-)[\w-]{24,}+",  # Google
    r"(?:npm|hf|gsk|r8|shp(?:at|ss|ca|pa)|do[opr]_v1|lin_api|sbp|ntn|figd)_[A-Za-z0-9]{30,}+",
    r"(?:pypi-AgE|hv[sb]\.|dckr_pat_|AGE-SECRET-KEY-1|sntry[su]_|ATATT3)[\w=-]{20,}+",
    r"SG\.[\w-]{16,}+\.[\w-]{16,}+",  # SendGrid
    r"(?:SK|key-|dapi)[0-9a-f]{32}\b",  # Twilio, Mailgun, Databricks
    r"\d{8,10}:AA[\w-]{30,}+",  # Telegram
    r"eyJ[\w-]{8,}+(?:\.[\w-]*+){1,3}\.[\w-]++",  # JSON Web Tokens
)
_KNOWN_KEY = late(rf"(?:(?<![\w-])|(?<=\\n)|(?<=\s-))(?:{'|'.join(_KEY_FORMATS)})", re.ASCII)
# Each keeps its first group, which says what the secret was for.
_AFTER_A_LEAD = [
    # A URL's password, which people leave unescaped, but no port or placeholder. Then a key as its user.
    late(r"(://[^\s:/@]{0,100}+:)(?![$<{%\[*])(?!\d{1,5}\b)[^\s\"',]{1,200}(?=@)"),
    late(r"(://[^\s:/@]{0,100}+:)\d[^\s/]{0,200}(?=@)"),
    late(r"(://)[0-9a-f]{24,}+(?=:?@)"),
    late(r"(\b(?:mysql|mariadb)\w{0,10} [^\n]{0,200}?(?<= )-p[\"']?)(?![$<{%\[])[^\s\"']++"),
    late(r"(hooks\.slack\.com/\w{1,20}/|discord(?:app)?\.com/api/webhooks/)[\w/-]{16,}+"),
    late(r"(?i)(authorization[\"']?[ :=]{1,4}[\"']?(?:bearer|basic|token) )[\w.~+/=-]{8,}+"),
    late(r"(\bBearer )(?=[\w.~+/-]{0,40}\d)[\w.~+/=-]{16,}+"),
    late(r"(\bcurl [^\n]{0,200}?(?:-u|--user) [\"']?[\w.@-]{1,100}+:)(?![$<{%\[])[^\s\"']++"),
    late(r"([?&](?:sig|signature|X-Amz-Signature|key)=)[\w%+/=-]{16,}+"),
]

_PASSWORD = r"passw(?:or)?d|passphrase|contraseña|(?<=[_-])pass|(?<=[_;-])pwd"
_OTHER_SECRET = (
    r"secret|token|credentials?|secret_key_base"
    r"|(?:api|access|account|app|auth|client|encryption|licen[sc]e|master|private|secret|signing)[ _-]?key"
    r"|(?P<vague>(?<=_)(?:key|auth))"
)
# A line break, also as JSON writes it, and then a diff's marks and line number, and the indentation.
_NEXT_LINE = r"(?:\r?\n|(?:\\r)?\\n)(?:[ +-]?\d{1,7}:|[+-])?[ \t]{0,60}+(?:- )?"
_ASSIGNMENT = late(
    rf"(?P<name>(?P<password>{_PASSWORD})|{_OTHER_SECRET})"
    r"(?P<sign>(?:\\?[\"'`]\]?|\*\*)?[ \t]{0,20}+"  # the name's closing quote or emphasis
    r"(?::=|=>|: ?(?:str|string) ?=|[:=](?![:=]))[ \t]{0,20}+"
    rf"(?P<below>(?:[|>][+-]?|[(\\]|\*\*)?[ \t]{{0,20}}+(?:{_NEXT_LINE}){{1,2}})?"
    rf"|[\"']?{_NEXT_LINE}value: "  # as Kubernetes has it
    r"|(?P<loose> (?:is|es):? | |[\"'], ?(?=[\"'])"  # a sentence, a flag or a call
    rf"|>(?:{_NEXT_LINE}(?=[^\s<]{{1,300}}+{_NEXT_LINE}</))?))"  # an XML element
    r"(?:(?P<quote>\\?[\"'`])(?P<quoted>[^\n]{1,300}?)(?P=quote)"
    r"|(?=(?P<bare>(?>(?:(?!</)[^\s\"'`,;\\]){1,300}))"
    r"(?P<line_end>(?:[ \t]{1,20}#.{0,200})?[ \t\r]{0,20}(?:$|\\[rn]|\"[,}]))?))",
    re.IGNORECASE | re.MULTILINE,
)
# A placeholder, a version, a variable's name, a path or an address; or a type or setting.
_NO_SECRET = late(
    r"[$%<{\[(*].*|[\^~>=v]{0,2}\d+(?:\.[\dx*]+)+(?:-.*)?|[A-Z]+(?:_[A-Z0-9]+)+|\.{0,2}/[\w./-]*|https?://.*"
    r"|(?i:string|boolean|optional|required|undefined|false|true|null|none|write|read|include|bytes|unknown)"
    # How secrets are hashed, signed or kept, which is what a decision about them names.
    r"|(?i:argon2(?:id|i|d)?|[bs]crypt|yescrypt|pbkdf2|hmac|sha-?\d{1,3}|md5|blake[23][bs]?|base(?:32|64)(?:url)?"
    r"|aes-?\d{3}|rsa-?\d{4}|[ehpr]s(?:256|384|512)|ed25519|x\.?509|oauth2|auth0|fido2|1password|uuidv?\d)"
    r"(?:-(?i:[a-z]++|sha\d{1,3}))*[.:)]?"
)
_OF_A_KIND = late(r"(?i)\b(?:every|each|any|no|cada) (?:[a-z]++ )?\Z")
"""Before a name, says that the sentence is about all such secrets, and gives none."""
_STATEMENTS = ("return", "raise", "continue", "break", "pass", "yield", "else", "done", "then")
# Code that gives a value: `token`, `self.token`, `read(...)`.
_EXPRESSION = late(r"[&@!]*[A-Za-z_][\w.:?]*(?:[(\[<].*)?[)\]}:.!?]*")

_LONG_TOKEN = late(r"(?<![A-Za-z0-9])[A-Za-z0-9][A-Za-z0-9+/_-]{23,}+={0,2}")
_WORD = late(r"[A-Z]?[a-z]++|[A-Z]+(?![a-z])|\d++")


def redact(text: str) -> str:
    """Replace each secret with REDACTED. Commit hashes, ids and ordinary code stay. A second pass changes nothing."""
    text = _KNOWN_KEY.sub(REDACTED, _PRIVATE_KEY.sub(REDACTED, text))
    for pattern in _AFTER_A_LEAD:
        text = pattern.sub(rf"\1{REDACTED}", text)
    text = _without_assigned_secrets(text)
    return _LONG_TOKEN.sub(lambda token: REDACTED if _looks_random(token[0]) else token[0], text)


def _without_assigned_secrets(text: str) -> str:
    kept, position = [], 0
    for match in _ASSIGNMENT.finditer(text):
        start, end = match.span("quoted" if match["quote"] else "bare")
        if start >= position and _assigns_a_secret(match):
            kept.append(text[position:start])
            position = end
    return REDACTED.join([*kept, text[position:]])


def _assigns_a_secret(match: re.Match[str]) -> bool:
    value, sign = match["quoted"] or match["bare"], match["sign"]
    shortest = 4 if match["password"] else 8
    if len(value) < shortest or _NO_SECRET.fullmatch(value) or _is_about_a_kind(match):
        return False
    if match["below"] and not match["quote"] and not _stands_alone(match):
        return False
    if match["vague"]:  # most keys and auths are no secret
        return _is_mixed(value) and bool(re.search(r"[0-9a-f]{24}", value))
    if match["loose"]:
        return _is_mixed(value) and len(value) >= _shortest_in_a_sentence(match) and "(" not in value
    if match["quote"]:
        return " " not in value or bool(match["password"] and value.islower())
    if sign == "=" and match["name"].isupper():  # an environment variable
        return "(" not in value and "[" not in value
    if not _EXPRESSION.fullmatch(value):
        return _is_mixed(value) or value.isalnum() or bool(match["password"])
    if any(mark in value for mark in "([<") or "." in value.rstrip("."):
        return False
    return _is_mixed(value) or bool(match["password"] and _is_a_yaml_word(match))


def _is_about_a_kind(match: re.Match[str]) -> bool:
    """Tell a title such as "Hash every password: twice" from a setting. A value with digits is still suspect."""
    before = match.string[max(match.start() - 30, 0) : match.start()]
    is_prose = match["sign"] == ": " and (match["bare"] or "").rstrip(".").isalpha()
    return is_prose and _OF_A_KIND.search(before) is not None


def _stands_alone(match: re.Match[str]) -> bool:
    """Tell whether the line below a name is its value, and not another key, a rule or a statement."""
    value = match["bare"]
    is_a_key = value.endswith(":") or re.match(r"[A-Z][A-Z0-9_]*=(?!=)|[a-z_]+=[^=]", value)
    return (
        match["line_end"] is not None
        and not is_a_key
        and value not in _STATEMENTS
        and bool(value.strip("-=#"))
    )


def _shortest_in_a_sentence(match: re.Match[str]) -> int:
    if match["password"]:
        return 6
    return 12 if match["quote"] else 16


def _is_a_yaml_word(match: re.Match[str]) -> bool:
    """Tell whether a plain word ends a `name: word` line. On the same line, one with capitals is a type."""
    value = match["bare"]
    if match["below"]:
        return ":" in match["sign"].removesuffix(match["below"]) and "_" not in value
    is_after_a_colon = match["sign"].rstrip().endswith(":")
    return is_after_a_colon and match["line_end"] is not None and value.isalpha() and value.islower()


def _is_mixed(value: str) -> bool:
    return any(map(str.isdigit, value)) and any(map(str.isalpha, value)) and " " not in value


def _looks_random(token: str) -> bool:
    """Tell whether case and digits alternate far more often than in a name. Hex is taken for a hash."""
    if token.startswith(("sha1-", "sha256-", "sha384-", "sha512-")):
        return False
    runs = re.findall(r"[A-Za-z0-9]{6,}+", re.sub(r"(?:0x)?[0-9a-f]{12,}+|[0-9A-F]{12,}+", "-", token))
    text = "".join(runs)
    if len(text) < 20 or max(map(len, runs)) < 14:
        return False
    shortest_natural_word = 4 if text.islower() else 2.9
    return len(text) < shortest_natural_word * len(_WORD.findall(text))
