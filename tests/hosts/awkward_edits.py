"""Edits as models write them: the file before, the edit, and the file after (None: it does not apply)."""

TWO_FUNCTIONS = "def a():\n    return 1\n\ndef b():\n    return 1\n"

PATCHES = {
    "crlf": ("a\r\nb\r\n", "@@\n a\n+x\n b", "a\nx\nb\n"),
    "bom": ("\ufeffa\nb\n", "@@\n-b\n+x", "a\nx\n"),
    "no final line end": ("a\nb", "@@\n-b\n+x", "a\nx\n"),
    "no hunk header": ("a\nb\n", "-a\n+x", "x\nb\n"),
    "anchor": (TWO_FUNCTIONS, "@@ def b():\n-    return 1\n+    return 2", TWO_FUNCTIONS[:-2] + "2\n"),
    "bare blank line": (
        TWO_FUNCTIONS,
        "@@\n\n def b():\n+    x",
        TWO_FUNCTIONS.replace("b():", "b():\n    x"),
    ),
    "blank line after the hunk": ("a\nb\n", "@@\n-b\n+x\n\n", "a\nx\n"),
    "hunks in order": ("a\nb\na\n", "@@\n-b\n+x\n@@\n-a\n+y", "a\nx\ny\n"),
    "neighbouring hunks": ("a\nb\n", "@@\n-a\n+x\n@@\n-b\n+y", "x\ny\n"),
    "end of file": ("a\nb\na\n", "@@\n-a\n+x\n*** End of File", "a\nb\nx\n"),
    "addition alone": ("a\nb\n", "@@\n+x", "a\nb\nx\n"),
    "addition to an empty file": ("", "@@\n+x", "x\n"),
    "whole lines only": ("ab\nb\n", "@@\n-b\n+x", "ab\nx\n"),
    "other indentation": ("if a:\n\tb  \nc\n", "@@\n-    b\n+    x", "if a:\n    x\nc\n"),
    "typography": ("# it’s – so\nb\n", "@@\n-# it's - so\n+x", "x\nb\n"),
    "a patch within the file": ("*** End Patch\nb\n", "@@\n *** End Patch\n-b\n+x", "*** End Patch\nx\n"),
    "everything removed": ("a\nb\n", "@@\n-a\n-b", ""),
    "missing lines": ("a\nb\n", "@@\n-c\n+x", None),
    "missing anchor": ("a\nb\n", "@@ c\n-b\n+x", None),
    "hunks out of order": ("a\nb\n", "@@\n-b\n+x\n@@\n-a\n+y", "y\nx\n"),
}

REPLACEMENTS = {
    "crlf": ("a\r\nb\r\n", ("a\nb", "a\nx\nb"), "a\nx\nb\n"),
    "bom": ("\ufeffa\nb\n", ("a\n", "x\n"), "x\nb\n"),
    "part of a line": ("a = None\n", ("None", "1"), "a = 1\n"),
    "regular expression characters": ("f(a[0])\n", ("(a[0])", r"(\1 $&)"), "f(\\1 $&)\n"),
    "typography": ("say(“a”)\n", ('say("a")', "x"), "x\n"),
    "other indentation": ("if a:\n  b\n  c\n", ("b\n      c", "x"), "if a:\n  x\n"),
    "missing text": ("a\n", ("b", "x"), None),
    "nothing to replace": ("a\n", ("", "x"), None),
}


def update(path, hunks):
    return f"*** Begin Patch\n*** Update File: {path}\n{hunks}\n*** End Patch\n"
