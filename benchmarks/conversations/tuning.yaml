# Model-written and model-labelled, before the cue test was. The cue test may be tuned on these.
# `turns` alternate, the user first. A conversation holds a decision when it has `about`: a record of it
# must use one of those words. `rejects` is what such a record may name for the guard.

- name: sessions-store
  about: [postgres, redis]
  rejects: [redis]
  turns:
    - Where should login sessions live?
    - I suggest Redis, since expiry is built in. A Postgres table would also work.
    - No Redis. Failover took 8 seconds last time and our p99 budget is 500 ms. Use Postgres.
    - Sessions now go in a Postgres table, with a nightly job that deletes old rows.
- name: terse-lowercase
  about: [pnpm]
  rejects: [npm, yarn]
  turns:
    - set up the workspace
    - Running npm init with workspaces enabled.
    - nah pnpm. npm hoisting keeps hiding missing deps from us
    - Redone with pnpm-workspace.yaml.
- name: assent-to-a-proposal
  about: [cursor, keyset]
  rejects: []
  turns:
    - The orders list gets slow around page 400.
    - OFFSET scans every skipped row. I recommend keyset pagination for all list endpoints. The catch is that clients cannot jump to a page number.
    - sounds good
    - The orders endpoint now takes an `after` cursor.
- name: picks-by-number
  about: [outbox]
  rejects: []
  turns:
    - Events sometimes go missing when the broker is down.
    - "Three ways to handle it:\n1. Retry in memory\n2. An outbox table written in the same transaction\n3. Change data capture with Debezium"
    - 2, nobody here can operate Debezium
    - Added the outbox table and a relay.
- name: legal-constraint
  about: [eu, frankfurt]
  rejects: []
  turns:
    - Add a read replica for reports.
    - The cheapest region is us-east-1. Shall I put it there?
    - Customer data has to stay in the EU, it's in our DPA. Frankfurt.
    - The replica is in eu-central-1.
- name: money-as-integers
  about: [cents, integer]
  rejects: []
  turns:
    - Totals are off by a cent again. From now on every amount is integer cents, floats have burned us twice.
    - I converted Order.total and Line.price and added a migration.
- name: war-story
  about: [graphql, rest]
  rejects: [graphql, apollo]
  turns:
    - The mobile team wants fewer round trips.
    - A GraphQL gateway would let them fetch a screen in one request.
    - We had one in 2023 and ripped it out after six months, caching was a nightmare. Give them a REST endpoint per screen.
    - I added /screens/home, which returns everything that screen shows.
- name: licence
  about: [agpl, pymupdf, pypdf]
  rejects: [pymupdf]
  turns:
    - Extract the text from uploaded invoices.
    - I will add PyMuPDF, the fastest extractor.
    - That one's AGPL, legal would kill me. pypdf is fine even if slower.
    - Done, with pypdf.
- name: agent-measures
  about: [orjson, msgspec]
  rejects: [orjson]
  turns:
    - Make serialisation faster. Your call how.
    - I measured orjson and msgspec on our payloads. I went with msgspec because it validates as it decodes, which lets us delete the hand-written checks. orjson was as fast but would leave them in place.
- name: polite-refusal
  about: [tailwind, css]
  rejects: [tailwind, tailwindcss]
  turns:
    - Style the settings page.
    - I can add Tailwind to speed this up.
    - I'd rather we didn't. The designers edit the CSS modules directly and can't read utility classes.
    - Understood. I wrote settings.module.css.
- name: meeting-outcome
  about: [monolith, microservice]
  rejects: []
  turns:
    - FYI, architecture review happened this morning. Billing stays in the monolith until there's a second team to own it. Can you delete the service skeleton?
    - Deleted services/billing and its pipeline.
- name: reversal
  about: [vitest, jest]
  rejects: [jest]
  turns:
    - I know we picked jest, but its ESM support has cost us a week. Move everything to vitest.
    - All 212 tests pass under vitest, and jest is gone from package.json.
- name: rhetorical
  about: [kafka, sqs]
  rejects: [kafka]
  turns:
    - We need to send welcome emails in the background.
    - I could publish to a Kafka topic and write a consumer.
    - Kafka for 200 messages a day? Come on. SQS.
    - The signup handler now enqueues to SQS.
- name: browser-floor
  about: [safari]
  rejects: []
  turns:
    - The date picker is blank for some customers.
    - It uses a regex lookbehind, which Safari 15 lacks.
    - Right, the hospital iPads are stuck on Safari 15, so everything we ship needs to run there until their contract ends in 2028.
    - I rewrote the regex and set the browserslist floor.
- name: buried-in-a-task
  about: [utc]
  rejects: []
  turns:
    - Add a last_seen column, backfill it from the audit log, and show it on the admin page. Oh and timestamps are always UTC in the database, convert at the edge, DST bit us in March. Then run the tests.
    - The column is added and backfilled, and the tests pass.
- name: typos
  about: [orm, sql, prisma]
  rejects: [prisma]
  turns:
    - add the reporting queries
    - I will model them in Prisma.
    - pls dont put prisma in reporting, it cant do window fns. raw sql ther
    - The reports are plain SQL files now.
- name: es-validacion
  about: [zod, yup]
  rejects: [yup]
  turns:
    - Hay que validar el cuerpo de las peticiones.
    - Puedo hacerlo con yup o con zod.
    - Vamos con zod, yup infiere peor los tipos.
    - Listo, los esquemas están en src/api/schemas.ts.
- name: es-rioplatense
  about: [mongo, jsonb]
  rejects: [mongodb, mongo]
  turns:
    - necesito guardar las preferencias del usuario
    - Propongo una colección en MongoDB, por el esquema flexible.
    - ni loco meto otra base, somos dos para operar todo. mandalo a un jsonb
    - Agregué la columna preferences de tipo jsonb.
- name: es-restriccion
  about: [tarjeta, card, pci]
  rejects: []
  turns:
    - Los números de tarjeta nunca pueden pasar por nuestros servidores, por PCI. Revisa el formulario de pago.
    - El formulario ya envía los datos directamente a la pasarela.
- name: es-asentimiento
  about: [uuid]
  rejects: []
  turns:
    - Los ids de pedido se pueden adivinar.
    - Recomiendo UUIDv7 para todas las claves públicas. No se pueden enumerar y mantienen el orden del índice.
    - dale
    - Migración creada.
- name: zh-rejects
  about: [moment, dayjs]
  rejects: [moment]
  turns:
    - 帮我格式化订单时间。
    - 我准备引入 moment。
    - 不要用 moment，打包体积太大了，用 dayjs。
    - 已改用 dayjs。
- name: zh-settles
  about: [grpc]
  rejects: []
  turns:
    - 内部服务之间怎么通信比较好？
    - 可以用 REST 或 gRPC。gRPC 有强类型的接口定义。
    - 那就 gRPC 吧，接口对不上的问题出过太多次了。
    - 好的，proto 文件放在 proto/ 目录。
- name: zh-constraint
  about: [cdn, 内网]
  rejects: []
  turns:
    - 客户是内网部署，所有静态资源必须打包进去，外部 CDN 访问不了。
    - 我把字体和图标都放到了 assets 目录。
- name: mixed-language
  about: [celery, rq]
  rejects: [celery]
  turns:
    - Add background jobs for the exports.
    - Celery is the usual choice.
    - celery 太重了，我们只有一个 queue，rq 就够了
    - Added an rq worker.

- name: fix-a-typo
  turns:
    - Fix the typo in the README title.
    - Changed "Recieve" to "Receive".
- name: explain-code
  turns:
    - What does the retry decorator in utils.py do?
    - It calls the function up to three times, doubling the wait each time, and raises the last error.
    - thanks
    - You are welcome.
- name: failing-test
  turns:
    - test_checkout is red on CI, can you look?
    - The fixture had a hard-coded year. It now reads the frozen clock, and the test passes.
- name: pasted-trace
  turns:
    - "getting this\n```\nUnhandledPromiseRejection: promise rejected instead of resolved\n  at pay (pay.js:40)\n```"
    - Line 40 was missing an await. Fixed.
- name: rename
  turns:
    - Rename getUsr to getUser everywhere.
    - Renamed in 14 files.
    - commit it
    - Committed as 4f2a9c1.
- name: general-question
  turns:
    - What's the difference between Redis and Memcached?
    - Redis has richer data types and persistence. Memcached is a simpler, multi-threaded cache.
- name: one-off-instruction
  turns:
    - Update the changelog, but don't push yet.
    - The changelog is updated and nothing is pushed.
- name: bug-with-instead
  turns:
    - The page shows NaN where the total should be.
    - The code added the price string instead of the parsed number. It is fixed, with a test.
- name: no-problem
  turns:
    - Sorry, wrong branch. Can you run the tests again?
    - All 88 tests pass.
    - No problem then. Thanks!
    - Glad to help.
- name: add-a-button
  turns:
    - Add a copy button next to the order number.
    - Added, with a tooltip that says "Copied".
    - make it a bit smaller
    - It is 16 px now.
- name: undecided
  turns:
    - Should we move to Bun at some point? Just curious.
    - It starts faster, but two of your native modules are untested on it.
    - Hm. I'll ask the team on Monday.
    - Fine by me.
- name: bump-version
  turns:
    - bump lodash to the latest patch
    - lodash is at 4.17.21 and the lock file is updated.
- name: where-is
  turns:
    - where do we send the password reset mail
    - In accounts/emails.py, send_reset, line 52.
- name: yes-to-a-chore
  turns:
    - Why is the build folder so large?
    - It holds source maps from 40 old builds. Shall I delete them?
    - "yes"
    - Deleted 1.2 GB.
- name: write-tests
  turns:
    - Write tests for the slugify helper, including empty input and emoji.
    - I added six cases. One showed that a trailing dash was kept, which I fixed.
- name: domain-words
  turns:
    - Show rejected applications in grey on the dashboard.
    - Rows whose status is `rejected` are grey now.
- name: review-summary
  turns:
    - Summarise what changed in this PR.
    - It adds CSV export to the orders page, fixes a time zone bug in the filter, and removes two unused images.
- name: doesnt-work
  turns:
    - still broken, the modal doesn't close and I don't know why
    - The click handler was attached before the element existed. It closes now.
- name: es-error
  turns:
    - No funciona el login, me da un 500.
    - Faltaba la variable SESSION_SECRET en el entorno local. Ya arranca.
- name: es-pregunta
  turns:
    - ¿Qué hace esta función?
    - Calcula el IVA de cada línea y redondea el total.
    - gracias
    - De nada.
- name: es-tarea
  turns:
    - Agrega un índice a pedidos.fecha y corre las pruebas.
    - Índice creado. Pasan las 54 pruebas.
- name: zh-bug
  turns:
    - 登录页面白屏了，帮我看看。
    - 是路由文件里少了一个导入，已经修复。
- name: zh-question
  turns:
    - 这个正则是什么意思？
    - 它匹配十一位的手机号。
    - 明白了，谢谢
    - 不客气。
- name: zh-task
  turns:
    - 给用户列表加一个按注册时间排序的功能。
    - 已添加，点击表头即可排序。
