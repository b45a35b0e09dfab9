"""``python -m cobblekey``."""

from cobblekey.cli import main

if __name__ == "__main__":
    main()
