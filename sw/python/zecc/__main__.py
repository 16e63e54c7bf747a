import sys

from zecc.cli import main

sys.exit(main())
