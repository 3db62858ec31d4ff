"""Map a file to its language."""

ENDINGS = {
    "bash": "sh bash",
    "c": "c h",
    "cpp": "cpp cc cxx hpp",
    "csharp": "cs",
    "css": "css",
    "dart": "dart",
    "elixir": "ex exs",
    "go": "go",
    "haskell": "hs",
    "hcl": "tf hcl",
    "html": "html",
    "java": "java",
    "javascript": "js jsx mjs cjs",
    "json": "json",
    "kotlin": "kt kts",
    "lua": "lua",
    "php": "php",
    "python": "py pyi",
    "ruby": "rb rake ru",
    "rust": "rs",
    "scala": "scala",
    "solidity": "sol",
    "swift": "swift",
    "tsx": "tsx",
    "typescript": "ts mts cts",
    "yaml": "yml yaml",
}
"""Each language that ast-grep has a grammar for -> its file endings, which also serve as its other names."""
_WITHOUT_A_GRAMMAR = {
    "astro": "astro",
    "less": "less",
    "notebook": "ipynb",
    "scss": "scss sass",
    "svelte": "svelte",
    "vue": "vue",
}
_BY_ENDING = {
    ending: name for name, endings in (ENDINGS | _WITHOUT_A_GRAMMAR).items() for ending in endings.split()
}
_BY_FILE_NAME = {"rakefile": "ruby"}
_OTHER_NAMES = {"c#": "csharp", "c++": "cpp", "golang": "go", "shell": "bash", "terraform": "hcl"}


def language_named(name: str) -> str:
    """Return the language that a person means by a name or an ending. Empty for one that has no grammar."""
    name = name.strip().lower()
    language = _OTHER_NAMES.get(name) or _BY_ENDING.get(name, name)
    return language if language in ENDINGS else ""


def language_of(path: str) -> str:
    """Return a file's language, which may have no grammar. Empty for an unknown one."""
    _, dot, ending = path.rpartition("/")[2].lower().rpartition(".")
    return _BY_ENDING.get(ending, "") if dot else _BY_FILE_NAME.get(ending, "")
