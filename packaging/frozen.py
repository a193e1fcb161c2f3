"""The entry point of the bundle, which is its own worker too."""

import sys

from npuscope import workers

if sys.argv[1:] == [workers.FROZEN_FLAG]:
    workers.serve()

from npuscope.cli.main import main

sys.exit(main())
