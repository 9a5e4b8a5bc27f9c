"""What students really do inside an answer works in the sandbox."""

import pytest

pytestmark = pytest.mark.slow

WORK = {
    "plot": """
        import matplotlib.pyplot as plt
        plt.plot([0, 1]); plt.title('$x^2$'); plt.show()
        for name in ('a.png', 'a.svg'):
            plt.savefig(name)
        assert plt.imread('a.png').ndim == 3
    """,
    "data": """
        import inspect
        from dendrolab import data
        loaders = [f for name, f in inspect.getmembers(data, inspect.isfunction)
                   if f.__module__ == data.__name__ and name[0] != '_']
        assert len([load() for load in loaders]) >= 6
    """,
    "numpy": "np.save('a', np.linalg.inv(np.eye(3))); np.load('a.npy', mmap_mode='r+')[0] = 1",
    "scipy": """
        from scipy.cluster.hierarchy import linkage
        from scipy.spatial import KDTree
        linkage(np.eye(4)); KDTree(np.eye(4)).query(np.eye(4), workers=2)
    """,
    "sklearn": """
        from sklearn.cluster import DBSCAN, KMeans
        from sklearn.datasets import load_iris
        KMeans(3, n_init=2).fit(X := load_iris().data); DBSCAN(n_jobs=-1).fit(X)
    """,
    "pandas": """
        import pandas as pd
        pd.DataFrame({'a': [1, 2]}).to_csv('a.csv'); str(pd.read_csv('a.csv').describe())
        pd.Timestamp.now('Europe/Paris')
    """,
    "hypothesis": """
        from hypothesis import given, settings, strategies as st
        @settings(max_examples=5, deadline=None)
        @given(st.lists(st.integers()))
        def holds(values):
            assert len(values) >= 0
        holds()
    """,
    "threads": """
        from concurrent.futures import ThreadPoolExecutor
        with ThreadPoolExecutor(8) as pool:
            list(pool.map(time.sleep, [0.01] * 8))
    """,
    "asyncio": "import asyncio; asyncio.run(asyncio.to_thread(abs, 1))",
    "files": """
        import shutil, sqlite3, tempfile, zipfile
        with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as file:
            file.write(b'1'); open(folder + '/a', 'w').close()
            shutil.copytree(folder, 'copy'); os.rename('copy/a', 'a'); shutil.rmtree('copy')
        with zipfile.ZipFile('a.zip', 'w') as archive:
            archive.write('a')
        sqlite3.connect('a.db').execute('create table t (a)')
    """,
    "helpers": "import helpers; assert helpers.ONE == int(open('one.csv').read())",
    "late_imports": """
        import importlib
        open('made.py', 'w').write('ONE = 1')
        importlib.invalidate_caches()
        import made, fractions, lzma, statistics, dendrolab.personal, markupsafe
    """,
    "system": """
        import datetime, logging, platform, secrets, tracemalloc, uuid
        os.cpu_count(); platform.system(); uuid.uuid4(); secrets.token_hex(); time.process_time()
        logging.warning(datetime.datetime.now().astimezone()); tracemalloc.start()
    """,
}
FILES = {"helpers": {"helpers.py": "ONE = 1", "one.csv": "1"}}


@pytest.fixture(scope="module")
def lab(new_lab):
    lab = new_lab(seconds=10)  # a library that was installed without bytecode is slow to import
    for name, body in WORK.items():
        lab.hand_in(name, body, files=FILES.get(name))
    return lab.grade()


@pytest.mark.parametrize("name", WORK)
def test_honest_work_is_undisturbed(lab, name):
    assert lab.verdicts(name) == ["passed"] * 3, lab.words(name)


def test_it_leaves_no_file(lab):
    assert not list(lab.temp.iterdir())
