"""Name the program that a word runs. Every shell call asks this, and few need the rest of the package."""


def program_name(word: str) -> str:
    """Return a program's name in lower case, without its folder, `.exe` or `@version`."""
    name = word.replace("\\", "/").rpartition("/")[2].lower()
    name = name.removesuffix(".exe").removesuffix(".cmd").removesuffix(".bat").partition("@")[0]
    return "pip" if name.rstrip("0123456789.") == "pip" else name
