"""A seeded monorepo with any number of varied records."""

import json
import random

from ruledout.records.record import Record
from ruledout.records.render import render, slug
from ruledout.repo.clock import add_days

AREAS = (
    *("accounts", "analytics", "api", "audit", "auth", "billing", "cart", "catalog", "checkout", "comments"),
    *("exports", "feeds", "gateway", "imports", "inventory", "invoices", "ledger", "media", "messaging"),
    *("mobile", "notifications", "onboarding", "orders", "payments", "pricing", "profiles", "refunds"),
    *("reports", "reviews", "routing", "scheduler", "search", "sessions", "shipping", "storage"),
    *("subscriptions", "tax", "uploads", "web", "workers"),
)
PARTS = [
    "handlers",
    "models",
    "jobs",
    "clients",
    "views",
    "migrations",
    "events",
    "policies",
    "schemas",
    "adapters",
]
# (topic, what won, what lost)
CHOICES = (
    ("request validation", "zod", "yup joi ajv"),
    ("date arithmetic", "date-fns", "moment dayjs luxon"),
    ("HTTP calls", "undici", "axios got superagent"),
    ("session storage", "Postgres", "Redis Memcached DynamoDB"),
    ("background jobs", "pg-boss", "bullmq agenda Kafka"),
    ("database access", "kysely", "Prisma typeorm sequelize"),
    ("unit tests", "vitest", "jest mocha ava"),
    ("structured logging", "pino", "winston bunyan log4js"),
    ("client state", "zustand", "redux mobx recoil"),
    ("full-text search", "tsvector", "Elasticsearch Algolia Meilisearch"),
    ("identifiers", "UUIDv7", "nanoid cuid shortid"),
    ("styling", "CSS modules", "tailwindcss styled-components emotion"),
    ("image resizing", "sharp", "jimp gm imagemin"),
    ("feature flags", "a config table", "LaunchDarkly Unleash flagsmith"),
    ("collection helpers", "native methods", "lodash underscore ramda"),
    ("message encoding", "JSON", "protobufjs avsc msgpackr"),
)
RULES = (
    "Retry {area} {part} with jitter and a cap",
    "Keep {area} {part} free of network calls",
    "Version every {area} event before changing its shape",
    "Page {area} listings by cursor",
    "Soft-delete {area} rows for thirty days",
    "Give each {area} write an idempotency key",
    "Keep personal data out of {area} logs",
    "Run {area} {part} inside one transaction",
)
REASONS = (
    "The p99 latency rose from {n} ms to {m} ms in the load test of {area}.",
    "An incident in {area} took {n} minutes to diagnose because errors were swallowed.",
    "It added {n} kB to the bundle, and our budget for {area} is {m} kB.",
    "Only {n} of the team have operated it, and nobody is on call for it.",
    "Upgrades broke the {area} {part} twice last quarter, each time without a warning.",
    "Auditors need a complete trail for {area}, which the other approach cannot give.",
    "Failover lost {n} writes during the drill, and customers were charged twice.",
    "Type inference stops at the boundary, so {part} needed {n} casts.",
    "Its licence conflicts with the terms under which we ship to partners.",
    "Cold starts doubled, and the {area} workers are scaled to zero at night.",
)
FILE = "services/api/handlers/signup.ts"
SOURCE = 'import { z } from "zod";\n' + "".join(
    f"\nexport function field{n}(value: unknown) {{\n  return z.string().min({n}).parse(value);\n}}\n"
    for n in range(30)
)


def records(count, today, seed=1):
    """About a tenth are expired, a twentieth superseded and a fifth unscoped. The first rejects yup in FILE."""
    chance = random.Random(seed)
    made = [_record(chance, number, today) for number in range(count)]
    first = {"title": "Validate requests with zod", "rejects": ("yup",), "scope": ("services/api/**",)}
    made[0] = made[0].but(**first, created=today, expires_on=add_days(today, 90), status="live")
    for number in range(20, count, 20):
        made[number] = made[number].but(supersedes=(made[number - 7].id,))
    return made


def write_store(project, store):
    for area in AREAS:
        project.write(
            f"services/{area}/package.json",
            json.dumps({"dependencies": {"zod": "^3.23.0", "react": "^18.3.0"}}),
        )
    project.write(FILE, SOURCE)
    for record in store:
        project.write(f".decisions/{record.id}.md", render(record))
    project.commit("Add the services and their records")


def _record(chance, number, today):
    area, part = chance.choice(AREAS), chance.choice(PARTS)
    topic, winner, losers = chance.choice(CHOICES)
    lost = chance.sample(losers.split(), chance.randint(1, 3)) if chance.random() < 0.6 else []
    title = (
        f"Use {winner} for {topic} in {area} {part}"
        if lost
        else chance.choice(RULES).format(area=area, part=part)
    )

    def prose(sentences):
        figures = {"n": chance.randint(2, 99), "m": chance.randint(100, 900)}
        return " ".join(
            reason.format(area=area, part=part, **figures) for reason in chance.sample(REASONS, sentences)
        )

    scopes = (
        (),
        (f"services/{area}/**",),
        (f"services/{area}/{part}",),
        (f"services/{area}/**/*.{{ts,tsx}}",),
    )
    created = add_days(today, -chance.randint(0, 200))
    return Record(
        id=f"{created}-{slug(title)}-{number}",
        title=title,
        type=chance.choice(("decision", "decision", "rejected", "constraint")),
        status="retired" if chance.random() < 0.03 else "live",
        created=created,
        expires_on=add_days(created, 180),
        scope=chance.choices(scopes, weights=(2, 3, 4, 1))[0],
        rejects=tuple(lost[:1]),
        forbid=({"pattern": "parseFloat($$$)", "language": "typescript"},) if chance.random() < 0.01 else (),
        lapses_when=(("dependency", "react>=19"),) if chance.random() < 0.02 else (),
        decision=f"{title}, starting with new code.",
        why=prose(chance.randint(1, 4)),
        alternatives=tuple((name, prose(1)) for name in lost),
        consequences=prose(chance.randint(0, 2)),
        evidence=(f"pr:{chance.randint(1, 9000)}",),
        tags=(area, part),
    )
