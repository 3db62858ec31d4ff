"""Know the files of the ecosystems that are not read, so that nobody takes silence about them for an answer."""

_MANIFESTS = frozenset(
    "rebar.config gleam.toml podfile build.sbt deps.edn project.clj "
    "package.yaml elm.json dune-project conanfile.txt conanfile.py vcpkg.json build.zig.zon cpanfile".split()
)
_MANIFEST_ENDINGS = (".cabal", ".rockspec", ".opam", ".podspec")
_ENDINGS = {
    "C or C++": "c cc cpp cxx",
    "Clojure": "clj cljs cljc",
    "Elm": "elm",
    "Erlang": "erl",
    "Gleam": "gleam",
    "Haskell": "hs",
    "Julia": "jl",
    "Lua": "lua",
    "OCaml": "ml",
    "Perl": "pm",
    "R": "r",
    "Scala": "scala",
    "Zig": "zig",
}
_BY_ENDING = {ending: name for name, endings in _ENDINGS.items() for ending in endings.split()}


def is_unread_manifest(path: str) -> bool:
    name = path.rpartition("/")[2].lower()
    return name in _MANIFESTS or name.endswith(_MANIFEST_ENDINGS)


def unread_language_of(path: str) -> str:
    """Return the language of code whose packages are not read. Empty for any other file."""
    _, dot, ending = path.rpartition(".")
    return _BY_ENDING.get(ending.lower(), "") if dot else ""
