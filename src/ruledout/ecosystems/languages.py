"""Map a file to its language."""

# ast-grep's name for a language -> its file endings, which also serve as its other names.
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
    "ruby": "rb rake",
    "rust": "rs",
    "scala": "scala",
    "solidity": "sol",
    "swift": "swift",
    "tsx": "tsx",
    "typescript": "ts mts cts",
    "yaml": "yml yaml",
}
_OTHER_NAMES = {"c#": "csharp", "c++": "cpp", "golang": "go", "shell": "bash", "terraform": "hcl"}


def language_named(name: str) -> str:
    """Empty for a language that has no grammar."""
    name = name.strip().lower()
    return name if name in ENDINGS else _OTHER_NAMES.get(name) or language_of(f".{name}")


def language_of(path: str) -> str:
    _, dot, ending = path.lower().rpartition(".")
    return next((name for name, endings in ENDINGS.items() if dot and ending in endings.split()), "")
