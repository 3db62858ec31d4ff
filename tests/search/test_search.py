"""`check WORDS` and `why WORDS`."""

import pytest

from tests.support.project import Project

TITLES = {
    "forms": "Validate cached requests",
    "spanish": "La migración de las sesiones se valida a mano",
    "german": "Die Verschlüsselung der Rollen ist Pflicht",
    "camel": "Never call parseHTTPHeader directly",
    "cpp": "Write the codec in C++",
    "c": "Write the driver in C",
    "csharp": "Write the installer in C#",
    "node": "Stay on Node.js 20",
    "vue": "Drop Vue.js",
    "java": "Build with Java 21",
    "javascript": "No plain JavaScript",
    "postgres": "Keep PostgreSQL",
    "chinese": "不使用分布式锁，改用数据库事务",
    "japanese": "キャッシュサーバーを導入しない",
    "korean": "데이터베이스를 하나만 쓴다",
    "auth": "Authentication stays in the gateway",
}
QUERIES = {
    "validation": ["forms"],
    "CACHING": ["forms"],
    "migraciones": ["spanish"],
    "sesión": ["spanish"],
    "migracio\u0301n": ["spanish"],
    "verschluesseln": ["german"],
    "rolle": ["german"],
    "header": ["camel"],
    "parse_http_header": ["camel"],
    "parsehttpheader": ["camel"],
    "c++": ["cpp"],
    "C": ["c"],
    "c#": ["csharp"],
    "node.js": ["node"],
    "nodejs": ["node"],
    "ｎｏｄｅ": ["node"],
    "java": ["java"],
    "postgres": ["postgres"],
    "postgresql": ["postgres"],
    "数据库": ["chinese"],
    "锁": ["chinese"],
    "キャッシュ": ["japanese"],
    "サーバ": ["japanese"],
    "導入": ["japanese"],
    "데이터베이스": ["korean"],
    "auth": ["auth"],
    "the codec": ["cpp"],
    "codec kafka": ["cpp"],
    "why": [],
    'kafka" OR NEAR(* title:': [],
    "!!!": [],
}


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    project = Project.create(tmp_path_factory.mktemp("search"))
    for n, title in enumerate(TITLES.values()):
        project.record(f"r{n}", title=title, body="## Why\n…\n")
    return project


@pytest.mark.parametrize("query", QUERIES)
def test_words_match_however_they_are_written(store, query):
    found = store.json("check", query, exits=None)["records"]
    assert [record["title"] for record in found] == [TITLES[name] for name in QUERIES[query]]


def test_each_match_says_why(project):
    project.record(
        "sessions",
        title="Sessions live in the 数据库",
        rejects=["Redis"],
        tags=["login"],
        keywords=["cookie"],
        body="## Why\nOne service fewer.\n\n## Rejected alternatives\n- **Memcached**: the same\n",
    )
    (found,) = project.json("why", "session 数据库 ioredis login cookies memcached fewer kafka")["records"]
    assert found["matched"] == [
        "rejects: ioredis",
        "title: session, 数据库",
        "keywords: cookies",
        "tags: login",
        "alternatives: memcached",
        "text: fewer",
    ]


def test_best_first_then_rejections_before_constraints_before_decisions(project):
    aside = project.record("a", type="rejected", title="Batch the exports", body="## Why\nKafka was down.\n")
    decision = project.record("b", type="decision", title="Kafka has one broker")
    constraint = project.record("c", type="constraint", title="Kafka stays in the EU region")
    rejection = project.record("d", type="rejected", title="Kafka for mail")
    both = project.record("e", type="decision", title="Kafka messages are Avro")
    found = project.json("check", "kafka", "avro")["records"]
    assert [record["id"] for record in found] == [both, rejection, constraint, decision, aside]


def test_the_index_follows_an_edit(project):
    project.record("queue", title="Use Kafka", rejects=["nats"])
    assert project.json("check", "kafka")["records"]
    project.record("queue", title="Use Pulsar")
    assert not project.json("check", "kafka", "nats", exits=None)["records"]
    assert project.json("check", "pulsar")["records"]
