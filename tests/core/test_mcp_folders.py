"""Which folder's records the MCP server reads and adds to."""

from tests.support.mcp_client import call_tools, with_server
from tests.support.project import Project


def with_a_record(tmp_path, name, *, is_set_up=True):
    project = Project.create(tmp_path, name)
    project.record("rule", title=f"Rule of {name}")
    if is_set_up:
        project.run("init", "--host", "none")
    return project


def test_a_server_started_at_home_follows_the_clients_roots(tmp_path):
    shop, blog = with_a_record(tmp_path, "my shöp"), with_a_record(tmp_path, "blog")
    stranger = with_a_record(tmp_path, "stranger", is_set_up=False)
    shop.git("init", "--quiet", cwd=shop.home)  # as for dotfiles
    roots = [stranger.root, shop.root]

    async def conversation(call, session):
        assert "not set up" not in session.instructions
        assert "Rule of my shöp" in (await call("decisions_check")).text
        assert not (await call("decisions_record", title="No yup", why="weak")).failed

        roots.append(blog.root)
        unsure = await call("decisions_record", title="No joi", why="weak")
        assert unsure.failed
        assert f"Give one as `root`: {shop.root}, {blog.root}" in unsure.text
        assert "Rule of blog" in (await call("decisions_check", root=str(blog.root))).text
        assert (
            "Rule of blog" in (await call("decisions_check", path=str(blog.root / "a.ts"), query="rule")).text
        )

        roots[:] = [stranger.root]
        assert "not set up" in (await call("decisions_check")).text
        roots.clear()
        assert "not set up" in (await call("decisions_check")).text

    with_server(shop, conversation, cwd=shop.home, args=("mcp", "--user"), roots=roots)
    assert (len(shop.states()), len(blog.states())) == (2, 1)
    assert not (shop.home / ".decisions").exists()


def test_a_server_started_in_a_project_stays_there(tmp_path):
    shop, blog = (with_a_record(tmp_path, name, is_set_up=False) for name in ("shop", "blog"))
    result = with_server(shop, lambda call, _session: call("decisions_check"), roots=[blog.root])
    assert "Rule of shop" in result.text


def test_whynots_root_argument_is_honoured_only_for_a_folder_with_a_store(project, tmp_path):
    blog, bare = with_a_record(tmp_path, "blog", is_set_up=False), Project.create(tmp_path, "bare")
    record = {"title": "No yup", "why": "weak"}
    found, added, own, *refused = call_tools(
        project,
        ("decisions_check", {"root": "../blog"}),
        ("decisions_record", {**record, "root": str(blog.root)}),
        ("decisions_record", {**record, "root": str(project.root)}),
        ("decisions_record", {**record, "root": str(bare.root)}),
        ("decisions_stale", {"root": str(blog.root / "no-such-folder")}),
    )
    assert "Rule of blog" in found.text
    assert (added.failed, own.failed) == (False, False)
    assert (len(blog.states()), len(project.states())) == (2, 1)
    assert all(result.failed and "has no store" in result.text for result in refused)
    assert not (bare.root / ".decisions").exists()


def test_whynot_root_is_honoured_only_for_a_folder_with_a_store(project, tmp_path):
    blog = Project.create(tmp_path, "blog")
    project.extra_env["WHYNOT_ROOT"] = str(blog.root)

    async def conversation(call, _session):
        refused = await call("decisions_record", title="No yup", why="weak")
        assert f"WHYNOT_ROOT names {blog.root}, which has no store" in refused.text
        blog.record("rule", title="Rule of blog")
        assert "Rule of blog" in (await call("decisions_check")).text

    with_server(project, conversation)
    assert not (project.root / ".decisions").exists()


def test_an_answer_draws_on_every_store_above_the_path(project):
    project.record("top", title="Rule of the top")
    project.record("web", folder="packages/web/.decisions", title="Rule of web", scope=["src/**"])
    project.record("old", folder="packages/web/.decisions", title="Rule of old", created="2020-01-01")
    project.write("packages/web/src/a.ts", "")
    from_above, elsewhere = call_tools(
        project,
        ("decisions_check", {"path": "packages/web/src/a.ts"}),
        ("decisions_check", {"path": "packages"}),
    )
    (from_inside,) = call_tools(project, ("decisions_check", {"query": "rule"}), cwd="packages/web")
    for result in (from_above, from_inside):
        assert [name in result.text for name in ("of the top", "of web", "of old")] == [True, True, False]
    assert "Rule of web" not in elsewhere.text
