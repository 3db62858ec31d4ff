"""Reports in Markdown and for GitHub, where users' text has to stay text."""

import re

from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from ruledout.check.markdown import code, plain
from tests.check.conftest import USES_YUP, ZOD, zod_record

HOSTILE = (
    "@octocat #12 <img src=x> <!-- [a](http://example.com) www.example.com &#64;team "
    "`` ` **b** | ~~s~~ \x1b[2J %0A::add-mask::x ##[error]x"
)


def test_record_text_can_neither_mention_nor_mark_up(branch):
    branch.record("hostile", title=HOSTILE, rejects=["yup"], body=f"## Why\n{HOSTILE}\n\n# Big\n\n::stop::\n")
    branch.write("src/`a`<b>.ts", 'import "yup"; // ` @octocat <script>\n')

    report = branch.run("check", "--format", "md").stdout

    html = MarkdownIt().enable(["table", "strikethrough"]).render(report)
    assert set(re.findall(r"<([!\w]+)", html)) == {"h3", "h4", "p", "ul", "li", "strong", "code"}
    assert "<strong>b</strong>" not in html
    outside_code = re.sub(r"<code>.*?</code>", "", html)
    assert not re.search(r"@\w|#\d|://|www\.|\x1b", outside_code)
    assert "@octocat #12 &lt;img src=x&gt;" in outside_code.replace("\u2060", "")


@given(st.lists(st.sampled_from([*"`\\*_[]()!&;# \n", "``", "<b>", "@a", "](x)", "&#64;a"])).map("".join))
def test_no_mix_of_marks_escapes_from_text_or_code(text):
    html = MarkdownIt().render(f"Why: {plain(text)} ({code('x' + text.replace(chr(10), ''))})")

    assert set(re.findall(r"<(\w+)", html)) == {"p", "code"}
    assert "@a" not in re.sub(r"<code>.*?</code>", "", html)


def test_every_line_for_github_is_one_of_our_commands(branch, tmp_path):
    branch.record("hostile", title=HOSTILE, rejects=["yup"], body="## Why\nx\n::stop-commands::x\n")
    branch.write("src/a,b\n::debug::x.ts", USES_YUP)
    branch.write(".decisions/bad\n::debug::x.md", "no front matter")
    summary = tmp_path / "summary.md"

    done = branch.run("check", "--format", "github", env={"GITHUB_STEP_SUMMARY": str(summary)})

    assert done.stderr == ""
    assert {re.match(r"::(\w+)", line)[1] for line in done.stdout.splitlines()} == {
        "error",
        "warning",
        "notice",
    }
    assert "::error file=src/a%2Cb%0A%3A%3Adebug%3A%3Ax.ts,line=2,title=" in done.stdout
    assert "%250A" in done.stdout
    assert "1 record is contradicted" in summary.read_text("utf-8")


def test_a_long_report_fits_a_comment_and_keeps_what_matters(branch):
    for number in range(150):
        branch.record(f"validation-{number}", scope=["src"], body=f"## Why\n{'Reason ' * 80}\n")
    branch.commit("Record")
    branch.git("rm", "--quiet", f".decisions/{ZOD}.md")
    branch.write("src/api/users.ts", USES_YUP)

    report = branch.run("check", "--base", "HEAD", "--format", "md").stdout

    assert len(report) < 65_536
    assert re.search(r"(?s)\*\*contradicts\*\*.*And \d+ more\..*\*\*deleted\*\*", report)


def test_reports_follow_the_configured_language(branch):
    branch.write(".ruledout.toml", 'lang = "es"')
    zod_record(branch, rejects=[])
    branch.write("src/api/users.ts", USES_YUP)

    for form in ("text", "md", "github"):
        report = branch.run("check", "--format", form).stdout
        assert "3 archivos modificados desde main: se contradice 1 registro." in report
        assert "debilitado" in report
    assert branch.json("check")["records"][0]["verdict"] == "contradicts"


def test_each_record_is_among_the_ten_annotations_that_github_shows(branch):
    for name in ("joi", "ajv"):
        branch.record(f"no-{name}", rejects=[name])
    branch.commit("Record")
    for number in range(12):
        branch.write(f"src/api/{number}.ts", f'{USES_YUP}import "joi";\nimport "ajv";\n')

    lines = branch.run("check", "--base", "HEAD", "--format", "github").stdout.splitlines()

    titles = [re.search("title=(.*?)::", line)[1] for line in lines if line.startswith("::error")]
    assert (len(set(titles[:3])), len(titles)) == (3, 36)
