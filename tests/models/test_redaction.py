"""Keys are put together from pieces here, so that no scanner takes this file for a leak."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ruledout.models.redaction import redact

RANDOM = "q7Zr" + "X2mK9vLp" + "4TnB8wYc" + "3HdF6jGs" + "1aQe5UoN"
KEY_BLOCK = "-----BEGIN RSA " + "PRIVATE KEY-----"


@pytest.mark.parametrize(
    ("before", "secret", "after"),
    [
        ("use ", "sk-" + "ant-api03-" + RANDOM, " for now"),
        ("use ", "sk-" + "proj-" + "a" * 10 + "0" * 20, "."),
        ("(", "gh" + "p_" + "a" * 36, ")"),
        ("", "github" + "_pat_" + "A" * 22 + "_" + "b" * 59, ""),
        ("id ", "AK" + "IA" + "IOSFODNN7EXAMPLE", ""),
        ("", "xo" + "xb-" + "1234567890-abcdefghij", ""),
        ("", "AI" + "za" + "a" * 35, ""),
        ("", "sk" + "_live_" + "a" * 24, ""),
        ("", "gl" + "pat-" + "a" * 20, ""),
        ("", "np" + "m_" + "a" * 36, ""),
        ("密钥是", "h" + "f_" + "a" * 34, "。"),
        ("jwt ", "ey" + "JhbGciOiJIUzI1NiJ9.ey" + "JzdWIiOiIxIn0.c2lnbmF0dXJl", "."),
        ("key:\n", f"{KEY_BLOCK}\nProc-Type: 4\nabcd\n-----END RSA PRIVATE KEY-----", "\nthanks"),
        ("-", f"{KEY_BLOCK}\n-abcd\n------END RSA PRIVATE KEY-----", "\n-gone"),
        ("", f"{KEY_BLOCK}\n{'A' * 64}\n{'B' * 64}", "\nis what I have"),
        ("postgres://app:", "hun@ter", "@db.internal:5432/shop"),
        ("redis://:", "hunter", "@cache"),
        ("Authorization: Basic ", "dXNlcjpwYXNz", "\n"),
        ("curl -s -u admin:", "hunter", " https://example.com"),
        ("https://hooks.slack.com/services/", "T000/B000/" + "X" * 24, ""),
        ("export DB_PASSWORD=", "swordfish", "\n"),
        ("AWS_SECRET_ACCESS_KEY=", "abc/def+ghi", ""),
        ("db:\n  password: ", "swordfish", "\r\n"),
        ('{"clientSecret": "', "swordfish", '"}'),
        ('{\\"api_key\\": \\"', "0123456789abcdef" * 2, '\\"}'),
        ("api_key: str = '", "swordfish", "'"),
        ('password = "', "correct horse battery", '"'),
        ("the password is ", "hunter2", " by the way"),
        ("la contraseña es ", "hunter2", ""),
        ("my API key: ", "0123456789abcdef" * 2, ""),
        ("login --password ", "hunter2", " --yes"),
        ("Server=db;Password=", "p@ss!word", ";Database=shop"),
        ("Server=db;Pwd=", "Abc!2345", ";"),
        ("postgres://app:", "p@ss/w0rd!", "@db/shop"),
        ("postgres://app:", "12345", "@db/shop"),
        ("https://", "0123456789abcdef" * 2, "@o1.ingest.example.com/1"),
        ("mysql -u root -p", "hunter2", " shop"),
        ("<password>", "hunter2", "</password>"),
        ("<password>\n  ", "hunter2", "\n</password>"),
        ("MAILER_KEY=", "0123456789abcdef" * 2 + "-us6", ""),
        ("+7: - name: DB_PASSWORD\n+8:   value: ", "swordfish", "\n"),
        ('os.environ.get("SECRET_KEY", "', "dj4ngo-s3cret!x", '")'),
        ("db_password:\n  ", "swordfish", "\nport: 5432"),
        ("db_password:\r\n", "Swordfish", "\r\n"),
        ("db_password:\n\n  ", "hunter2", "  # the old one"),
        ("+3: db_password:\n+4:   ", "p@ss!word", "\n"),
        ("api_key: >-\n  ", "0123456789abcdef" * 2, "\n"),
        ('{"password":\n    "', "correct horse", '"}'),
        ('SECRET_KEY = (\n    "', "dj4ngo-s3cret!x", '"\n)'),
        ("export DB_PASSWORD=\\\n  ", "hunter2", ""),
        ('{"user": "db_password:\\n  ', "swordfish", '"}'),
        ("Change every admin password: ", "hunter2", ", please"),
        ("just ", RANDOM, " then"),
        ("just ", "wJalrXUtnFEMI/K7MDENG/" + "bPxRfiCYz8Qw3LmN0p", ""),
    ],
)
def test_only_the_secret_is_removed(before, secret, after):
    cleaned = redact(before + secret + after)
    assert cleaned == f"{before}[redacted]{after}"
    assert redact(cleaned) == cleaned


@pytest.mark.parametrize(
    "text",
    [
        "Reverted in 9fceb02d0ae598e95dc970b74767f19372d61af8 and a3f9c2e",
        "https://github.com/shop/api/commit/9fceb02d0ae598e95dc970b74767f19372d61af8",
        "session 123e4567-e89b-12d3-a456-426614174000",
        "2026-03-02-use-s3-v2-not-ec2-for-i18n-on-k8s",
        "src/components/UserProfile/AvatarImage2x/OAuth2TokenV2Provider.tsx",
        "class AbstractSingletonProxyFactoryBean2 extends XMLHttpRequestUploadV2",
        "image: redis@sha256:" + "ab12" * 16,
        "pip install sk-learn-compatible-estimators",
        "token = get_token(user)\napi_key = os.environ['API_KEY']\nsecret = settings.secret_v2",
        "def login(password: str, token: Optional[str] = None, secret=default_secret):",
        "interface Login {\n  password: string;\n  token: AccessToken\n}",
        "if password == expected or token === other:",
        'max_tokens = 4096\n"jsonwebtoken": "^10.12.0"',
        "GITHUB_TOKEN=${{ secrets.GITHUB_TOKEN }}\nid-token: write",
        "postgres://app:${DB_PASSWORD}@db and http://localhost:3000/@vite/client",
        'cache_key = "user:profile:v2"\nUSE_AUTH=oauth2\nfields = ["password", "email"]',
        "mysql -u root -p shop --port 3306\n<password>${env.PASSWORD}</password>",
        '["http://web:port","dev@example.com"]',
        "Hash every password: argon2id, not bcrypt",
        "Password: PBKDF2-HMAC-SHA256. Sign the token: ed25519-signed",
        "Hash each password: twice",
        "password:\n  type: string\ntoken:\n  description:\n    Who you are",
        "if not password:\n    return\nif token:\n    session.refresh()",
        "DB_PASSWORD=\nDB_HOST=db1\nPassword:\n---------\nForgot the password:\nask the team",
        "The password is hashed with argon2, and the token is short-lived.",
    ],
)
def test_ordinary_text_is_left_alone(text):
    assert redact(text) == text


@given(
    st.lists(st.sampled_from(["token", "password", "=", ": ", '"', " ", "\n", "a1", RANDOM, "://a:", "@"]))
)
def test_a_random_token_never_survives_whatever_surrounds_it(pieces):
    assert RANDOM not in redact("".join(pieces))
