# Model-written and model-labelled after the cue test was, in the form of tuning.yaml. Never tune on these:
# once a miss here has led to a change, move the batch into tuning.yaml and write a fresh one.

- name: image-resizing
  about: [sharp, imagemagick]
  rejects: [imagemagick, gm]
  turns:
    - Generate thumbnails on upload.
    - Thumbnails are made by shelling out to ImageMagick.
    - security flagged imagemagick last audit, swap it for sharp
    - Swapped.
- name: migrations-forward
  about: [migration]
  rejects: []
  turns:
    - Skip the down migration. Nobody has ever run one in prod and they rot. Forward only here.
    - I removed the down step and the template that adds it.
- name: tenant-isolation
  about: [tenant, row]
  rejects: []
  turns:
    - Schema per tenant or a tenant_id column?
    - A schema each isolates better, but 4,000 tenants means 4,000 migrations a release.
    - ouch. column then, with row level security
    - Added the policy to all 12 tables.
- name: http-client
  about: [fetch, axios]
  rejects: [axios]
  turns:
    - Call the shipping API from the worker.
    - Done, with axios.
    - why axios? node has fetch built in and every dependency is one more thing to patch
    - Fair. It calls fetch now and axios is uninstalled.
- name: error-style
  about: [result, exception]
  rejects: []
  turns:
    - Make the domain layer return Result values for expected failures since exceptions keep slipping past callers.
    - Converted the five services, and noted the pattern in the module docs.
- name: agent-finds-a-wall
  about: [lambda, batch]
  rejects: []
  turns:
    - Get the video transcode running in the cloud.
    - Lambda is a dead end for this, as long videos exceed its 15 minute limit. Transcodes run on AWS Batch.
- name: analytics
  about: [analytics, plausible]
  rejects: [google analytics, gtag]
  turns:
    - Marketing wants page view numbers.
    - Google Analytics takes five minutes to add.
    - That would mean a cookie banner, and the founders hate those. Plausible.
    - The Plausible script is in the layout.
- name: monorepo
  about: [repo]
  rejects: []
  turns:
    - Talked it through with the mobile folks. One repo for all of it, so a schema change and its clients land together.
    - I moved the app under apps/mobile with its history.
- name: accessibility
  about: [wcag, contrast]
  rejects: []
  turns:
    - The city requires WCAG AA on every screen as a condition of the tender. Check the new grey.
    - It was 3.9 to 1. I darkened it to 4.6.
- name: passwords
  about: [argon2, bcrypt]
  rejects: [bcrypt]
  turns:
    - bcrypt or argon2id for the new auth service
    - bcrypt ignores everything after 72 bytes. argon2id has no such limit and resists GPUs better.
    - argon2id
    - Hashing uses argon2id.
- name: snapshot-tests
  about: [snapshot]
  rejects: []
  turns:
    - Cover the invoice component.
    - I added four snapshot tests.
    - ugh, people just press u on those without reading. assert on the visible text like the other suites
    - Rewritten with explicit assertions.
- name: retention
  about: [audit, seven, "7"]
  rejects: []
  turns:
    - Clean up old rows to save space.
    - I can prune everything older than 90 days.
    - Careful with audit_log, the tax office can ask for seven years of it.
    - audit_log is excluded from pruning.
- name: search-engine
  about: [search, algolia]
  rejects: [algolia, algoliasearch]
  turns:
    - Algolia quoted us 14k a year so that idea's dead. Build search on Postgres full text.
    - Added a tsvector column and a GIN index.
- name: thumbs-up
  about: [idempoten]
  rejects: []
  turns:
    - Customers get charged twice when they double click.
    - My plan is to require an idempotency key on every payment endpoint, which also covers retries. OK?
    - 👍
    - Payment endpoints now require Idempotency-Key.
- name: es-pagos
  about: [stripe, mercado]
  rejects: [stripe]
  turns:
    - Integra los pagos.
    - Empiezo con Stripe.
    - Stripe no opera en Argentina, va Mercado Pago.
    - Cambiado.
- name: es-ramas
  about: [rama, trunk, branch]
  rejects: []
  turns:
    - Se acabaron las ramas largas, los merges nos cuestan días. Todo a main detrás de un flag.
    - Actualicé la guía de contribución.
- name: es-cache
  about: [precio, cach, price]
  rejects: []
  turns:
    - Quita la caché de los precios porque cambian cada minuto y ya cobramos mal una vez.
    - Los precios se leen directamente de la base.
- name: zh-ids
  about: [雪花, snowflake, 自增]
  rejects: []
  turns:
    - 主键自增会暴露订单量，全部上雪花 ID。
    - 已修改三张表的主键。
- name: zh-queue
  about: [rocketmq, kafka]
  rejects: [kafka]
  turns:
    - 订单超时取消怎么做？
    - 可以发一条 Kafka 消息再轮询。
    - Kafka 没有延迟消息，公司中间件也只维护 RocketMQ。
    - 好的，用 RocketMQ 的延迟消息实现。
- name: ko-orm
  about: [jpa, mybatis]
  rejects: [jpa, hibernate]
  turns:
    - JPA는 쿼리 튜닝이 어려워서 안 쓰기로 했어요. MyBatis로 작성해 주세요.
    - MyBatis 매퍼로 작성했습니다.

- name: dark-mode
  turns:
    - Add a dark mode toggle to the header and remember it between visits.
    - The toggle is in the header and is saved in local storage.
- name: slow-query
  turns:
    - Why is the customers page slow?
    - It ran one query for each row. I added a join, and it loads in 90 ms.
    - nice, thanks
    - You are welcome.
- name: pasted-output
  turns:
    - "```\nnpm ERR! ERESOLVE unable to resolve dependency tree\n```"
    - Two plugins wanted different ESLint versions. I updated the older one.
- name: rambling-bug
  turns:
    - So I clicked export, waited a while, and got an empty file. It worked last week. Maybe the date filter?
    - Yes, the end date was exclusive. Fixed.
- name: release-notes
  turns:
    - Write release notes for 2.4 from the merged PRs.
    - They are in RELEASE.md, in three sections.
- name: continue
  turns:
    - Refactor the parser into smaller functions.
    - Half of it is done and the tests pass.
    - keep going
    - Finished.
- name: port-in-use
  turns:
    - start the dev server
    - Port 3000 was taken, so it is on 3001.
- name: type-errors
  turns:
    - Fix the mypy errors, then run the tests.
    - Seven errors fixed. All tests pass.
- name: coverage
  turns:
    - What's our coverage on the payments module?
    - 81% of lines. Refunds are the largest gap.
- name: back-from-lunch
  turns:
    - I'm back from lunch and I've lost track of where we were.
    - We had finished the form and were about to write its tests.
- name: readme-badge
  turns:
    - put a CI badge in the readme
    - Added under the title.
- name: explain-concept
  turns:
    - Explain how the event loop orders promises and timers.
    - Promise callbacks run before the next timer, because microtasks drain first.
- name: seed-data
  turns:
    - Create 50 fake users for the demo, with realistic names.
    - The seed script now makes 50.
- name: diff-question
  turns:
    - did you touch the lock file?
    - No, only src/cart.ts.
- name: docker-build
  turns:
    - the docker build fails at step 7
    - The COPY path was stale. It builds now.
- name: es-commit
  turns:
    - Haz commit y sube la rama.
    - Subida.
- name: es-duda
  turns:
    - ¿Dónde se calcula el descuento?
    - En carrito/descuentos.py.
- name: zh-readme
  turns:
    - 更新一下 README 的安装步骤。
    - 已更新。
- name: zh-test
  turns:
    - 单元测试挂了两个，帮我查一下原因。
    - 是时区的问题，已修复。
- name: ko-question
  turns:
    - 이 함수는 어디에서 호출되나요?
    - OrderService에서 호출됩니다.
