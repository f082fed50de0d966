"""The `plangate` process."""

import gc
import sys


def run() -> None:
    # A scan builds a large tree with next to no cycles, which the collector would walk in vain.
    gc.disable()
    try:
        # Here, so that Ctrl-C during the imports gives no traceback either.
        from plangate.cli.main import main
        from plangate.cli.streams import prepare_streams

        prepare_streams()
        code = main()
    except KeyboardInterrupt:
        code = 130
    gc.freeze()  # or it would run at exit
    sys.exit(code)


if __name__ == "__main__":
    run()
