#!/usr/bin/env python3
from workspace.cli import main

if __name__ == "__main__":
    main()
