"""The libraries that answers may import. Every runner has them."""

import re
import sys
from collections.abc import Collection, Iterable

# With the modules that a grader loads ahead for a notebook that uses the library.
PERMITTED = {
    "numpy": ["numpy", "numpy.random", "numpy.ma"],
    "scipy": ["scipy.cluster.hierarchy", "scipy.spatial.distance", "scipy.sparse.csgraph"],
    "sklearn": ["sklearn.cluster", "sklearn.metrics"],
    "matplotlib": ["matplotlib.pyplot"],
    "pandas": ["pandas"],
    "hypothesis": ["hypothesis.strategies", "hypothesis.extra.numpy", "unittest.mock"],
}
_HARMLESS = {"dendrolab", "dendrograder", "IPython", "google", "mpl_toolkits"}
_SCIPY_STATS = re.compile(r"\bscipy(\.| import .*\b)stats\b")
_IMPORT = re.compile(
    r"^[ \t]*(?:from[ \t]+(\w+)[\w.]*[ \t]+import\b|import[ \t]([\w., \t]+)(?:[#;].*)?$)", re.M
)


def imported(source: str) -> set[str]:
    """The top-level packages that this code imports, anywhere in it."""
    found = [
        name for package, names in _IMPORT.findall(source) for name in (package or names).split(",")
    ]
    return {name.split()[0].partition(".")[0] for name in found if name.strip()}


def worth_preloading(source: str) -> list[str]:
    """The modules that a grader loads once, so that each process for this code need not."""
    packages = sorted(imported(source) & PERMITTED.keys())
    # It takes a second to load, and few notebooks that use SciPy need it.
    stats = ["scipy.stats"] if _SCIPY_STATS.search(source) else []
    return [module for package in packages for module in PERMITTED[package]] + stats


def unpermitted(sources: Iterable[str], own_modules: Collection[str]) -> str | None:
    """A warning, if the code imports something that the grader may not have."""
    names = {name for source in sources for name in imported(source)}
    others = names - {*PERMITTED, *_HARMLESS, *own_modules, *sys.stdlib_module_names}
    if not others:
        return None
    return (
        f"Note: the grader may not have {', '.join(sorted(others))}. Answers may import only the "
        f"standard library and {', '.join(PERMITTED)}."
    )
