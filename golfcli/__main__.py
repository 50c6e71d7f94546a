"""Where the `golf` command starts. It imports nothing slow until Ctrl-C can be caught."""

import sys

from golfcli.errors import INTERRUPTED


def main() -> None:
    try:
        from golfcli.cli.main import main

        main()
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)


if __name__ == "__main__":
    main()
