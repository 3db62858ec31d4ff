# Model-written and model-labelled. The cue test is tuned on these.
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

- name: feature-flags
  about: [launchdarkly, flag]
  rejects: [launchdarkly]
  turns:
    - we need to dark launch the new checkout
    - LaunchDarkly has an SDK for this stack and gives you percentage rollouts.
    - finance already said no to another saas seat. env vars will do, we've got like three flags
    - Added FLAG_NEW_CHECKOUT to the settings.
- name: soft-deletes
  about: [delete]
  rejects: []
  turns:
    - Add account deletion.
    - I added a deleted_at column and filtered it out of queries.
    - Hmm, that leaves personal data lying around, which is what the regulator fined us for. Deletes are hard deletes in this codebase.
    - Rows are now removed, with cascades.
- name: api-versioning
  about: [version, header, path, url]
  rejects: []
  turns:
    - Header or URL versioning for the public API?
    - URLs are visible in logs and easy to cache. Headers keep the paths stable.
    - URL. Support needs to see the version in a screenshot.
    - Routes are mounted under /v1.
- name: long-agent-report
  about: [sqlite]
  rejects: [duckdb]
  turns:
    - Get the offline mode working, I'm in meetings all afternoon.
    - "## Summary\n\nOffline mode works.\n\n- Local storage is SQLite rather than DuckDB, because DuckDB has no build for 32-bit Android.\n- Sync runs on reconnect.\n- 14 new tests."
- name: no-more-mocks
  about: [mock, container]
  rejects: []
  turns:
    - These mocked DB tests passed while prod was broken. Integration tests hit a real database in a container, full stop.
    - I replaced the mocks in the three repository suites.
- name: python-floor
  about: ["3.9"]
  rejects: []
  turns:
    - CI is red after your change
    - The match statement is a syntax error on Python 3.9.
    - yeah RHEL 9 ships 3.9 and half our users are on it, so that's our minimum for the foreseeable future
    - Rewritten with if and elif.
- name: state-library
  about: [redux, zustand]
  rejects: [redux, "@reduxjs/toolkit"]
  turns:
    - Cart state is getting passed through six components.
    - Redux Toolkit or Zustand would both fix that. Which do you want?
    - the small one
    - Zustand it is. The cart store is 30 lines.
- name: kubernetes-postmortem
  about: [kubernetes, ecs, fargate]
  rejects: [kubernetes, helm]
  turns:
    - Delete the helm charts. The k8s experiment is over, it ate a third of our quarter. Fargate for everything.
    - Removed deploy/helm and its workflow.
- name: generated-code
  about: [generat]
  rejects: []
  turns:
    - Why did you edit client.ts by hand? That file is generated from the OpenAPI spec and gets overwritten. Changes go in the spec.
    - Sorry. I changed the spec and regenerated the client.
- name: rate-limit-place
  about: [gateway, rate]
  rejects: [express-rate-limit]
  turns:
    - Someone is hammering /search.
    - I installed express-rate-limit on that route.
    - Take that back out, limits belong in the gateway so they hold across replicas.
    - Removed, and added a rule to gateway.yaml.
- name: formal-tone
  about: [xml, soap]
  rejects: []
  turns:
    - Please be advised that the bank accepts only SOAP with signed XML. Their JSON interface is not certified and is therefore unavailable to us.
    - I have written the client against the WSDL.
- name: squash
  about: [squash]
  rejects: []
  turns:
    - Team voted, squash merges won. Bisecting through WIP commits was hopeless. Update CONTRIBUTING.
    - CONTRIBUTING.md now describes squash merging.
- name: websocket
  about: [sse, server-sent, websocket]
  rejects: [socket.io, ws]
  turns:
    - live updates for the dashboard pls
    - Want me to set up socket.io?
    - corporate proxies at our biggest client kill websockets, so SSE
    - The dashboard listens on /events.
- name: es-colas
  about: [rabbit, cron]
  rejects: [rabbitmq]
  turns:
    - Los informes tardan mucho en generarse.
    - ¿Monto RabbitMQ para procesarlos aparte?
    - Qué va, es matar moscas a cañonazos. Con un cron nocturno nos sobra.
    - El cron corre a las 3.
- name: es-idioma
  about: [inglés, english]
  rejects: []
  turns:
    - Ojo, los identificadores van en inglés, que entra gente de Polonia al equipo. Cambia los que pusiste.
    - Renombré las cinco funciones.
- name: es-orm
  about: [sequelize, knex]
  rejects: [sequelize]
  turns:
    - Sequelize nos generó consultas horribles, así que lo sacamos y quedamos con knex.
    - Entendido, escribo la migración con knex.
- name: zh-foreign-keys
  about: [外键, foreign]
  rejects: []
  turns:
    - 建一张订单明细表。
    - 已建表，并加了指向订单表的外键。
    - 外键去掉，我们分库分表，DBA 不让建外键，约束放在应用层。
    - 已去掉。
- name: zh-framework
  about: [vue]
  rejects: [react]
  turns:
    - 后台管理用什么框架？
    - React 生态更大，Vue 上手更快。
    - 团队都熟 Vue，选 Vue。
    - 好的，已初始化项目。
- name: pt-logs
  about: [pino, winston]
  rejects: [winston]
  turns:
    - Troca o winston pelo pino, o winston estava comendo 15% da CPU. Daqui pra frente é só pino.
    - Feito.
- name: ru-database
  about: [clickhouse, elastic]
  rejects: [elasticsearch]
  turns:
    - Elasticsearch для логов не берём, слишком дорого по памяти. Остаёмся на ClickHouse.
    - Хорошо, пишу схему для ClickHouse.

- name: flaky
  turns:
    - the upload test fails about one run in ten
    - Two tests shared a temp folder. Each has its own now, and 200 runs passed.
- name: docstrings
  turns:
    - Add docstrings to the public functions in billing/tax.py
    - Added nine. Want me to do billing/invoice.py as well?
    - sure
    - Done.
- name: css-nudge
  turns:
    - The logo overlaps the menu on mobile.
    - I let the header wrap below 480 px.
    - Better. Bit more padding on the left
    - It has 16 px now.
- name: git-help
  turns:
    - how do I undo my last commit but keep the changes
    - Run `git reset --soft HEAD~1`.
- name: log-reading
  turns:
    - Anything odd in last night's logs?
    - There were 40 time-outs from the payment provider between 02:10 and 02:14. All were retried successfully.
- name: merge-conflict
  turns:
    - rebase on main and sort out the conflicts
    - Rebased. The only conflict was in the lock file, which I regenerated.
- name: translation
  turns:
    - Translate the three new strings to German.
    - They are in locales/de.json.
- name: must-have-been
  turns:
    - I must have broken the seed script yesterday, can you check?
    - A column was renamed. The script runs again.
- name: long-summary
  turns:
    - Implement CSV import for products.
    - "## Summary\n\n- Added `POST /products/import`\n- Rows with errors are returned with their line numbers\n- 11 tests\n\nLet me know if you want a progress indicator."
    - great, open a PR
    - "Opened #88."
- name: count
  turns:
    - How many endpoints lack auth?
    - "Two: /health and /metrics."
- name: correction
  turns:
    - Bump the timeout in the worker config.
    - It is 60 seconds in worker.dev.toml.
    - I meant the staging one
    - Changed in worker.staging.toml, and dev is back as it was.
- name: regex-help
  turns:
    - need a regex for UK postcodes
    - I added one to validators.py, with five examples in the tests.
- name: always-crashes
  turns:
    - The app always crashes when I rotate the phone.
    - The adapter held a stale context. Fixed.
- name: es-despliegue
  turns:
    - ¿Por qué falló el despliegue de anoche?
    - Caducó el certificado del registro. Ya lo renové y volvió a pasar.
- name: es-texto
  turns:
    - Cambia el texto del botón a "Guardar cambios".
    - Cambiado.
- name: es-pruebas
  turns:
    - faltan pruebas para el cálculo de envío
    - Añadí siete, incluidas las de Canarias.
- name: zh-lint
  turns:
    - 把 lint 的警告都修一下。
    - 修复了 23 处，现在没有警告了。
- name: zh-explain
  turns:
    - 这个接口为什么返回 403？
    - 请求里少了租户的请求头，加上就好了。
- name: pt-erro
  turns:
    - O build quebrou depois do merge.
    - Faltava um import. Corrigido.
- name: ru-question
  turns:
    - Где у нас настраивается таймаут?
    - В файле config/http.yml.

# Terse and indirect ones, by another model that had not seen the cue test.
- name: job-runner
  about: [oban, sidekiq, job]
  rejects: []
  turns:
    - add a background job for the invoice emails
    - I could put it on the Oban queue you have, or spawn a Task. A Task is lost on deploy.
    - oban
    - The email is an Oban job now.
- name: agree-to-outbox
  about: [outbox]
  rejects: []
  turns:
    - orders sometimes never reach the warehouse, have a look
    - The publish happens after the commit, so a crash loses it. I'd write events to an outbox table in the same transaction and relay them. Shall I?
    - yep go
    - Added the outbox and the relay.
- name: answer-timezone
  about: [utc, time]
  rejects: []
  turns:
    - fix the report dates
    - Should stored timestamps be UTC or the shop's local time?
    - utc everywhere, convert at the edge
    - Done.
- name: mid-task-lodash
  about: [lodash]
  rejects: [lodash]
  turns:
    - group the rows by customer
    - Installing lodash for groupBy...
    - wait stop, we ripped lodash out in march
    - Understood, Object.groupBy it is.
- name: cents
  about: [cents, money, integer]
  rejects: []
  turns:
    - money is ints here. cents. floats bit us on the VAT rounding
    - Changed the three fields to integers.
- name: graphql-shelved
  about: [graphql, rest]
  rejects: [graphql]
  turns:
    - Expose orders to the partner.
    - A GraphQL endpoint would let them pick fields.
    - their team can barely do curl lol. plain REST
    - Added GET /partner/orders.
- name: second-one
  about: [cursor, pagina]
  rejects: []
  turns:
    - paginate the audit log
    - 'Two ways: 1) offset and limit, simple but slow on deep pages; 2) keyset cursors, stable under inserts.'
    - '2'
    - Keyset pagination is in.
- name: legal-region
  about: [frankfurt, eu]
  rejects: []
  turns:
    - heads up, legal says customer data stays in Frankfurt. set up the backup bucket
    - Created the bucket in eu-central-1.
- name: orm-over-it
  about: [prisma, sql, kysely]
  rejects: [prisma]
  turns:
    - I'm so done with prisma, the engine binary doubles our cold start. kysely from here on
    - I moved the two repositories to Kysely.
- name: snapshot-tests
  about: [snapshot]
  rejects: []
  turns:
    - write tests for the cart
    - Added 6 snapshot tests.
    - ugh snapshots. people just hit -u on those. assert on the values
    - Rewrote them with explicit assertions.
- name: soft-delete
  about: [delete]
  rejects: []
  turns:
    - add delete for invoices
    - It removes the row.
    - auditors need those for 10 yrs, mark them deleted_at
    - It sets deleted_at now.
- name: ship-it
  about: [sqlite, litestream]
  rejects: []
  turns:
    - what would you do for storage on the kiosk
    - SQLite with Litestream. There is one writer and the network is flaky, so a server database adds only risk.
    - makes sense, ship it
    - SQLite is wired in.
- name: node-floor
  about: [node, '18']
  rejects: []
  turns:
    - can't touch node 20 APIs, the hospital boxes are stuck on 18 till 2028
    - Replaced toSorted with a copy and sort.
- name: flag-vendor
  about: [launchdarkly, flag]
  rejects: [launchdarkly]
  turns:
    - put the new checkout behind a flag
    - I can add LaunchDarkly.
    - too pricey. env var is fine
    - Added NEW_CHECKOUT.
- name: k8s
  about: [kubernetes, compose, k8s]
  rejects: [kubernetes, k8s, helm]
  turns:
    - write the deploy config
    - I'll start a Helm chart.
    - we're three people. compose on one box
    - Wrote compose.yaml.
- name: css
  about: [tailwind, css]
  rejects: [tailwind]
  turns:
    - style the settings page
    - Shall I add Tailwind?
    - nah css modules like the rest
    - Done with a CSS module.
- name: tried-websockets
  about: [websocket, sse]
  rejects: [websockets, socket.io]
  turns:
    - live order status please
    - I'm adding socket.io.
    - been there, the corporate proxies kill the upgrade. SSE works
    - Status is streamed over SSE.
- name: ids
  about: [uuid, id]
  rejects: []
  turns:
    - public ids should be uuidv7, competitors were counting our orders off the serials
    - Added a public_id column.
- name: retry-payments
  about: [retr, payment]
  rejects: []
  turns:
    - make the http client retry on 5xx
    - All requests retry three times now.
    - except the charge endpoint!! that double billed people in june
    - Charges are sent once.
- name: agent-benchmarks
  about: [orjson, json]
  rejects: []
  turns:
    - the export is slow, speed it up
    - 'Profiling put 80% in serialisation. I tried ujson, which mangled decimals, and settled on orjson: 9 s down to 1 s.'
- name: lgtm-plan
  about: [hexagon, adapter, port]
  rejects: []
  turns:
    - how should we structure the payments module
    - 'My proposal: one port in the domain and an adapter per provider, so that Stripe types stay out of the core.'
    - lgtm
    - Implemented.
- name: python-version
  about: [uv, poetry]
  rejects: [poetry]
  turns:
    - poetry's out, uv's in. update the CI
    - CI installs with uv.
- name: es-colas-sqs
  about: [rabbit, sqs]
  rejects: [rabbitmq]
  turns:
    - hay que encolar los envíos
    - Puedo montar RabbitMQ.
    - ni de broma, nadie lo sabe operar. SQS y listo
    - Hecho con SQS.
- name: es-dale
  about: [jwt, cookie, sesi]
  rejects: []
  turns:
    - ¿cómo hacemos el login?
    - Propongo sesiones con cookie en lugar de JWT, porque se pueden revocar.
    - dale
    - Listo.
- name: es-fechas
  about: [moment, date]
  rejects: [moment]
  turns:
    - formatea las fechas del panel
    - Añadí moment.
    - moment pesa un montón, sácalo y tira de Intl
    - Cambiado a Intl.
- name: es-respuesta
  about: [s3, disco, adjunt]
  rejects: []
  turns:
    - guarda los adjuntos
    - ¿En disco o en S3?
    - s3, los pods se reinician cada dos por tres
    - Se guardan en S3.
- name: zh-mq
  about: [kafka, redis]
  rejects: [kafka]
  turns:
    - 加个消息队列
    - 我建议用 Kafka。
    - 太重了，我们量没那么大，Redis Stream 就够了
    - 已改用 Redis Stream。
- name: zh-agree
  about: [雪花, id]
  rejects: []
  turns:
    - 订单号怎么生成比较好
    - 建议用雪花 ID，自增 ID 分库后会冲突。
    - 行，就这么办
    - 已实现。
- name: zh-orm
  about: [mybatis, jpa]
  rejects: [jpa]
  turns:
    - 写一下用户查询
    - 我用 JPA 写好了。
    - JPA 之前坑过我们，这个项目统一 MyBatis
    - 已改成 MyBatis。
- name: zh-log
  about: [手机号, 日志]
  rejects: []
  turns:
    - 手机号进日志前得脱敏，合规那边查得严
    - 已加脱敏过滤器。
- name: r-rename
  turns:
    - rename getUsr to getUser
    - Renamed in 7 files.
- name: r-failing
  turns:
    - tests are red on main, no idea why
    - A fixture had an expired date. Fixed, and all 212 pass.
- name: r-explain
  turns:
    - what does this regex do
    - It matches an ISO date with an optional time.
- name: r-commit
  turns:
    - commit and push
    - Pushed 3f2a1c to main.
- name: r-padding
  turns:
    - the button is too close to the edge on mobile
    - Added 16px of padding.
    - bit more
    - Now 24px.
- name: r-trace
  turns:
    - 'getting TypeError: Cannot read properties of undefined (reading ''map'') on /orders'
    - orders was undefined while loading. It defaults to an empty list now.
- name: r-thanks
  turns:
    - bump the version to 2.4.1
    - Bumped.
    - thanks
    - You're welcome.
- name: r-still
  turns:
    - login doesn't work
    - The cookie path was wrong. Fixed.
    - still broken
    - The proxy stripped the header too. Try now.
    - ok works
    - Good.
- name: r-run-tests
  turns:
    - add a test for the empty cart
    - Added. Want me to run the suite?
    - 'yes'
    - All 48 pass.
- name: r-where
  turns:
    - where do we set the timeout?
    - In config/http.ts, line 14.
- name: r-typo
  turns:
    - typo in the footer, 'recieve'
    - Fixed.
- name: r-column
  turns:
    - add a phone column to customers and show it in the admin
    - Added the migration and the admin field.
- name: r-conflict
  turns:
    - rebase this on main and sort out the conflicts
    - Rebased. Two conflicts, both in the lockfile.
- name: r-lint
  turns:
    - lint is complaining about unused imports
    - Removed 9 unused imports.
- name: r-continue
  turns:
    - translate the settings page strings
    - Half are done.
    - continue
    - All 80 are done.
- name: r-logs
  turns:
    - can you check why the cron didn't fire last night
    - The container restarted at 02:00 because it ran out of memory, so the job was skipped.
- name: r-wrong-file
  turns:
    - update the header colour
    - Changed it in admin.css.
    - no, the public one
    - Changed it in site.css.
- name: r-summary
  turns:
    - summarize the diff for the PR description
    - Adds CSV export, fixes the date filter and updates two tests.
- name: r-docstring
  turns:
    - add docstrings to billing/tax.py
    - Added to all six functions.
- name: r-port
  turns:
    - port 3000 is in use, kill whatever is on it
    - Stopped an old dev server.
- name: r-seed
  turns:
    - I need 50 fake users in the dev db
    - Seeded 50 users.
- name: r-undo
  turns:
    - make the logo bigger
    - It is 64px now.
    - hm undo that
    - Back to 48px.
- name: r-es-error
  turns:
    - me da un 500 al subir la foto
    - Faltaba la carpeta de destino. Ya está creada.
- name: r-es-test
  turns:
    - corre los tests
    - Pasan los 130.
- name: r-es-no-carga
  turns:
    - no carga la página de inicio
    - Había un import roto. Arreglado.
    - gracias
    - De nada.
- name: r-es-boton
  turns:
    - agrega un botón para exportar a CSV
    - Añadido en la barra superior.
- name: r-zh-bug
  turns:
    - 这个接口返回 404，看一下
    - 路由少了前缀，已修复。
- name: r-zh-comment
  turns:
    - 给这个函数加上注释
    - 已添加。
- name: r-zh-commit
  turns:
    - 提交一下代码
    - 已提交。
    - 好的谢谢
    - 不客气。
- name: r-zh-why
  turns:
    - 为什么构建这么慢？
    - 缓存没有命中，每次都在重新下载依赖。
