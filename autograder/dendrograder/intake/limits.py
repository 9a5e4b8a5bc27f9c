"""How much is read. The limits on one notebook are in `dendrolab.notebook.cells`."""

MB = 2**20

MAX_ZIP_ENTRIES = 100_000
MAX_ZIP_INDEX_BYTES = 24 * MB  # its list of entries, which is read before they can be counted
MAX_ZIP_DEPTH = 4  # zips within zips
MAX_INNER_ZIP_BYTES = 250 * MB  # a zip within a zip is held in memory
# A zip is a bomb if it would unpack to more than this size, and to this many times its own.
MAX_UNPACKED_BYTES = 1024 * MB
MAX_UNPACKED_RATIO = 100
MAX_FOLDER_DEPTH = 40
MAX_PATH_CHARACTERS = 2_000  # within a zip; the rest is cut off

# For one student.
MAX_ENTRIES = 10_000
MAX_SEARCHED_BYTES = 500 * MB  # notebooks, scripts and inner zips
MAX_CANDIDATES = 200  # notebooks and exported scripts
MAX_HELPER_FILES = 500
MAX_HELPER_BYTES = 50 * MB
