import sys

from dendrograder.commands.cli import main

sys.exit(main())
